// The trade's terms, and then what only the console says. A new page adds a file here.

export * from '../../domain/words/catalogue.ts';
export * from '../account/words.ts';
export * from '../actions/words.ts';
export * from '../bank/words.ts';
export * from '../close/words.ts';
export * from '../opening/words.ts';
export * from './book.ts';
export * from './common.ts';
export * from './menu.ts';
export * from './positions.ts';
export * from './webhooks.ts';
