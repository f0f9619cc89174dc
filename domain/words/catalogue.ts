// The trade's terms, which mean the same on a screen, in a file and in an e-mail.

export * from '../bank/words.ts';
export * from '../book/words.ts';
export * from '../close/words.ts';
export * from '../discrepancies/words.ts';
export * from '../opening/words.ts';
export * from '../operations/words.ts';
export * from '../positions/words.ts';
export * from '../stock/words.ts';
export * from '../tables/faults.ts';
export * from '../webhooks/words.ts';
export * from './fields.ts';
