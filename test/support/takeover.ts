import { syncBuiltinESMExports } from 'node:module';

const originals = [];

/** Replaces something that the whole process shares, until `giveBack`. `make` is given what was there. */
export function takeOver(owner, name, make) {
  originals.push([owner, name, owner[name]]);
  owner[name] = make(owner[name]);
  syncBuiltinESMExports();
}

export function giveBack() {
  for (const [owner, name, original] of originals.splice(0).reverse()) owner[name] = original;
  syncBuiltinESMExports();
}
