// Load time grows with bundle size, so each kind of run has its own.

const commandIn = (args: readonly string[]): string | undefined =>
  args.find((word, at) => !word.startsWith('-') && args[at - 1] !== '--root');

export const isHookRun = (args: readonly string[]): boolean =>
  commandIn(args) === 'hook' && !args.includes('--help') && !args.includes('-h');

/** Quotes inside JSON strings are escaped, so edited text cannot match these patterns. */
function hookBundleFor(event: string): string {
  if (/"hook_event_name":\s*"(?:PostToolUse|AfterTool)"/.test(event)) return 'tool.js';
  if (!/"hook_event_name":\s*"(?:PreToolUse|BeforeTool)"/.test(event)) return 'hook.js';
  if (/"tool_name":\s*"(?:Bash|run_shell_command)"/.test(event)) return 'command.js';
  return /"(?:content|new_string|new_source)":|"tool_name":\s*"apply_patch"/.test(event)
    ? 'edit.js'
    : 'hook.js';
}

export function bundleFor(args: readonly string[], hookInput?: string): string {
  if (hookInput !== undefined) return hookBundleFor(hookInput);
  const command = commandIn(args);
  if (command === 'mcp') return 'mcp.js';
  return command === undefined || command === 'demo' ? 'app.js' : 'headless.js';
}
