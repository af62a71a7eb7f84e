// The bundle for `assay` and `assay demo`, which can open the app.
import { runCommandLine } from '../main.ts';

await runCommandLine(async (workspace) => (await import('../../../screens/root.tsx')).runApp(workspace));
