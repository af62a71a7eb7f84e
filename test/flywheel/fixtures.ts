import { NOW } from '../support/repository.ts';

export const QUEUE = '.agents/rpi/next-work.jsonl';
export const lines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
export const queue = (...titles) => ({
  [QUEUE]: lines({ items: titles.map((title) => ({ id: title, title })) }),
});
export const daysAgo = (days) => new Date(NOW - days * 86_400_000).toISOString();
