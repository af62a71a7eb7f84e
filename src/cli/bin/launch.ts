#!/usr/bin/env node
import { join } from 'node:path';
import { readHookInput, runBundle } from '../../workspace/system/bundle-loader.ts';
import { bundleFor, isHookRun } from './bundle-choice.ts';

const args = process.argv.slice(2);
const hookInput = isHookRun(args) ? readHookInput() : undefined;
runBundle(join(__dirname, bundleFor(args, hookInput)), hookInput);
