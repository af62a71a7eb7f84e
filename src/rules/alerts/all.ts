// To add a kind of alert, add a file to kinds/ and a line here.

import type { AlertKind } from './kind.ts';
import { BROKEN_LINK } from './kinds/broken-link.ts';
import { CONFLICT } from './kinds/conflict.ts';
import { DEAD_SCOPE } from './kinds/dead-scope.ts';
import { DISPUTED } from './kinds/disputed.ts';
import { DRIFTED } from './kinds/drifted.ts';
import { DUPLICATE } from './kinds/duplicate.ts';
import { EMPTY_GLOB } from './kinds/empty-glob.ts';
import { FAILING_COMMAND } from './kinds/failing-command.ts';
import { HIDDEN_TEXT } from './kinds/hidden-text.ts';
import { INJECTION } from './kinds/injection.ts';
import { INVALID_BYTES } from './kinds/invalid-bytes.ts';
import { MISSING_COMMAND } from './kinds/missing-command.ts';
import { MISSING_DEPENDENCY } from './kinds/missing-dependency.ts';
import { MISSING_FILE } from './kinds/missing-file.ts';
import { MISSING_NAME } from './kinds/missing-name.ts';
import { NEVER_LOADS } from './kinds/never-loads.ts';
import { OUTDATED_HEADING } from './kinds/outdated-heading.ts';
import { OUTDATED_SKILL_FILE } from './kinds/outdated-skill-file.ts';
import { PERSONAL_ENTRY } from './kinds/personal.ts';
import { REJECTED_BEFORE } from './kinds/rejected-before.ts';
import { RISKY } from './kinds/risky.ts';
import { SECRET_IN_TEXT } from './kinds/secret.ts';
import { STALE } from './kinds/stale.ts';
import { WRONG_MANAGER } from './kinds/wrong-manager.ts';
import { WRONG_SETTING } from './kinds/wrong-setting.ts';
import { WRONG_VERSION } from './kinds/wrong-version.ts';

/** Most severe first. */
export const ALERT_KINDS: readonly AlertKind[] = [
  SECRET_IN_TEXT,
  INJECTION,
  HIDDEN_TEXT,
  RISKY,
  PERSONAL_ENTRY,
  INVALID_BYTES,
  DISPUTED,
  CONFLICT,
  REJECTED_BEFORE,
  DUPLICATE,
  FAILING_COMMAND,
  NEVER_LOADS,
  MISSING_COMMAND,
  MISSING_FILE,
  BROKEN_LINK,
  MISSING_NAME,
  OUTDATED_HEADING,
  OUTDATED_SKILL_FILE,
  MISSING_DEPENDENCY,
  EMPTY_GLOB,
  WRONG_VERSION,
  WRONG_MANAGER,
  WRONG_SETTING,
  DEAD_SCOPE,
  DRIFTED,
  STALE,
];
