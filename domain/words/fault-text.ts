import { faultOf, type TableFault } from '../tables/refusal.ts';
import type { Names } from '../values/language.ts';
import type { Words } from './words.ts';

/** Such as `Linha 6, Valor, "dez": Não é um valor…`. A fault whose code has no words keeps its English. */
export function faultText(fault: TableFault, { fileFaults, fileRow }: Words): string {
  const causes: Names = fileFaults;
  const cause = Object.hasOwn(causes, fault.code) && causes[fault.code];
  return cause ? faultOf({ ...fault, cause }, fault, fileRow).message : fault.message;
}
