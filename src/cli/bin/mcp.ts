// The bundle for `assay mcp`, which alone holds the protocol's library.
import { runCommandLine } from '../main.ts';

await runCommandLine(null, async (workspace) => (await import('../../mcp/server.ts')).serve(workspace));
