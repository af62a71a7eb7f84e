// One lesson for each tier.

export const GOLD =
  'When `totalVat()` in src/tax.ts sums 40 lines, it silently drifts by a cent, because floats are rounded once. Round each line with `Cents.round` instead. We measured 12 of 300 invoices wrong.';

export const SILVER =
  'When reading telemetry in src/docks.js, subtract 1 from `slot_no`, because the firmware counts from 1.';

export const BRONZE = 'Purge the image cache for each catalogue import from the supplier feed';
