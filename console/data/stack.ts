import { gapsOf } from '../../client/reads.ts';
import { profile } from '../text/sent-values.ts';
import { api } from './api.ts';

// What only a deploy changes, and so is read once.

let senders: string[] | undefined;

export async function senderNames(): Promise<string[]> {
  senders ??= (await api.all('/senders')).map(({ name }) => name);
  return senders;
}

/** It comes with the book, and a position is still worth showing while the book cannot be read. */
export async function learnAmountUnit(): Promise<void> {
  profile.amountUnit ??= (await gapsOf(api).catch(() => undefined))?.amountUnit;
}
