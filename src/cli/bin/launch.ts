#!/usr/bin/env node
import { join } from 'node:path';
// Load time grows with bundle size, so each kind of run has its own.
import { readHookInput, runBundle } from '../../workspace/system/bundle-loader.ts';

const args = process.argv.slice(2);
const command = args.find((word, at) => !word.startsWith('-') && args[at - 1] !== '--root');

const hookInput = command === 'hook' && !args.includes('--help') ? readHookInput() : undefined;

/** Quotes inside JSON strings are escaped, so edited text cannot match these patterns. */
function hookBundleFor(event: string): string {
  if (/"hook_event_name":\s*"(?:PostToolUse|AfterTool)"/.test(event)) return 'tool.js';
  if (!/"hook_event_name":\s*"(?:PreToolUse|BeforeTool)"/.test(event)) return 'hook.js';
  if (/"tool_name":\s*"(?:Bash|run_shell_command)"/.test(event)) return 'command.js';
  return /"(?:content|new_string|new_source)":|"tool_name":\s*"apply_patch"/.test(event)
    ? 'edit.js'
    : 'hook.js';
}

function bundleName(): string {
  if (hookInput !== undefined) return hookBundleFor(hookInput);
  if (command === 'mcp') return 'mcp.js';
  return command === undefined || command === 'demo' ? 'app.js' : 'headless.js';
}

runBundle(join(__dirname, bundleName()), hookInput);
