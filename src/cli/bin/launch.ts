#!/usr/bin/env node
// Loading a bundle takes time in step with its size, so each kind of run has its own.
import { join } from 'node:path';
import { runBundle } from '../../workspace/system/bundle-loader.ts';

const given = process.argv.slice(2);
const command = given.find((word, at) => !word.startsWith('-') && given[at - 1] !== '--root');

function bundleName(): string {
  if (given[0] === 'hook' && !given.includes('--help')) return 'hook.js';
  if (command === 'mcp') return 'mcp.js';
  return command === undefined || command === 'demo' ? 'app.js' : 'headless.js';
}

runBundle(join(__dirname, bundleName()));
