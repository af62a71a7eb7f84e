#!/usr/bin/env node
// Bundled as CommonJS. A hook runs before every prompt, so it is spared the module loader and the option parser.
import { loadHook } from '../workspace/hook-loader.ts';

const isHook = process.argv[2] === 'hook' && !process.argv.includes('--help');
const MAIN = './main.mjs';

void (isHook ? loadHook(__dirname).runHook() : import(MAIN));
