// The bundle for every other command, which holds no screen.
import { runCommandLine } from '../main.ts';

await runCommandLine(null);
