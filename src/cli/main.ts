#!/usr/bin/env node
import { Refusal } from '../model/errors.ts';
import { printError } from './output.ts';

// `assay pool list | head` closes the pipe early, which is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE' && error.code !== 'EIO') throw error;
});

try {
  // A hook runs before every prompt, so it skips the option parser, which could also end it with 2.
  if (process.argv[2] === 'hook' && !process.argv.includes('--help'))
    await (await import('./hook.ts')).runHook();
  else await (await import('./program.ts')).buildProgram().parseAsync();
} catch (error) {
  const wantsJson = process.argv.includes('--json');
  if (error instanceof (await import('commander')).CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
    if (error.exitCode !== 0 && wantsJson) console.log(JSON.stringify({ error: { message: error.message } }));
  } else {
    process.exitCode = 1;
    const fault = error instanceof Error ? error.stack : String(error);
    printError(
      error instanceof Refusal ? error.message : `This is a fault in assay; please report it.\n${fault}`,
      wantsJson,
    );
  }
}
