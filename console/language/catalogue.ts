// The trade's terms, and then what only the console says. A new feature adds its words here.

export * from '../../domain/words/catalogue.ts';
export * from '../account/words.ts';
export * from '../activity/words.ts';
export * from '../bank/words.ts';
export * from '../book/words.ts';
export * from '../close/words.ts';
export * from '../discrepancies/words.ts';
export * from '../opening/words.ts';
export * from '../operations/words.ts';
export * from '../parts/words.ts';
export * from '../positions/words.ts';
export * from '../search/words.ts';
export * from '../stock/words.ts';
export * from '../webhooks/words.ts';
