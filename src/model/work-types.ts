export const WORK_TYPES = [
  'tech-debt',
  'improvement',
  'pattern-fix',
  'process-improvement',
  'feature',
  'bug',
  'task',
];
