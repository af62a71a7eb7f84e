// The pre-commit hook that `assay init` offers.

import type { Content } from '../../lib/formats/encoding.ts';

const MARK = '# Installed by `assay init`; `assay init --remove` takes it out.';

export const checkCommand = (program: string): string => `${program} constraint check --staged`;

export const isOurHook = (content: Content | null): boolean => content?.text.includes(MARK) === true;

/** A hook must not stop every commit just because assay has been uninstalled. */
export const hookScript = (program: string): string => `#!/bin/sh
${MARK}
if ! ${program === 'assay' ? 'command -v assay >/dev/null' : `ls ${program} >/dev/null 2>&1`}; then
  echo 'assay was not found, so no constraint was checked.' >&2
  exit 0
fi
exec ${checkCommand(program)}
`;
