import { type Address, addressAt } from '../../domain/positions/address.ts';

/** For a path that someone typed or pasted. */
export function addressOrNothing(path: string): Address | undefined {
  try {
    return addressAt(path);
  } catch {
    return undefined;
  }
}
