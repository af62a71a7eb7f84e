import { lesson } from '../support/builders.ts';
import { BRONZE, GOLD, SILVER } from '../support/texts.ts';

export const LESSONS = {
  ...lesson('vat', GOLD, { title: 'Round VAT per line' }),
  ...lesson('slots', SILVER, { title: 'Slots count from 1' }),
  ...lesson('cache', BRONZE, { title: 'Old photos' }),
};
