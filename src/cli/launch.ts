#!/usr/bin/env node
// A hook runs before every prompt, so it has a small bundle of its own.
import { join } from 'node:path';
import { runBundle } from '../workspace/bundle-loader.ts';

const isHook = process.argv[2] === 'hook' && !process.argv.includes('--help');

runBundle(join(__dirname, isHook ? 'hook.js' : 'main.js'));
