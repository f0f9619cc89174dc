// The trade's terms, which mean the same on a screen, in a file and in an e-mail.

export * from './bank.ts';
export * from './book.ts';
export * from './changes.ts';
export * from './discrepancies.ts';
export * from './files.ts';
export * from './positions.ts';
export { caveats } from './previews.ts';
export * from './webhooks.ts';
