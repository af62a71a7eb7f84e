// The pre-commit hook that `assay init` offers.

import type { Content } from '../../lib/formats/encoding.ts';

const MARK = '# Installed by `assay init`; `assay init --remove` takes it out.';

/** Git runs a hook at the top of the checkout. `folder` is the way from there to the store, if that lies deeper. */
export const checkCommand = (program: string, folder = ''): string =>
  `${program} constraint check --staged${folder && ` --root ${/^[\w./-]+$/.test(folder) ? folder : JSON.stringify(folder)}`}`;

export const isOurHook = (content: Content | null): boolean => content?.text.includes(MARK) === true;

/**
 * `paths` are those of Node and assay, as a git GUI's PATH often has neither.
 * A hook must not stop every commit just because assay has been uninstalled.
 */
export const hookScript = (paths: string): string => `#!/bin/sh
${MARK}
if ls ${paths} >/dev/null 2>&1; then exec ${checkCommand(paths)}; fi
if command -v assay >/dev/null; then exec ${checkCommand('assay')}; fi
echo 'assay was not found, so no constraint was checked.' >&2
`;

const OWN_LINE =
  /^(?:#!\/bin\/sh|if (?:! )?(?:ls '|command -v assay ).*|echo 'assay was not found.*|exit 0|fi|exec .* constraint check --staged|)$/;

/** Whether it is ours, of any release, and a person has added nothing. */
export const isUntouchedHook = (content: Content): boolean =>
  isOurHook(content) && content.text.split('\n').every((line) => line === MARK || OWN_LINE.test(line.trim()));
