// The trade's terms, and then what only the console says. A new page adds a file here.

export * from '../../domain/words/catalogue.ts';
export * from './actions.ts';
export * from './bank.ts';
export * from './book.ts';
export * from './close.ts';
export * from './common.ts';
export * from './menu.ts';
export * from './opening.ts';
export * from './positions.ts';
export * from './sign-in.ts';
export * from './webhooks.ts';
