import type { BookRow } from '../book/row.ts';
import type { Notice } from '../positions/notice.ts';
import { owedOn } from '../positions/rules/journal.ts';
import { quoted } from '../values/fields.ts';
import { LIMITS } from '../values/invalid-payload.ts';
import { digitsOf, isObject, type Json, type JsonObject } from '../values/json.ts';

/** Where VeFlow's API is. Its manual has the paths. */
export interface VeflowApi {
  /** The URL of one contract, with `{id}` in its path or query. */
  readonly contract: string;
  /**
   * The URL of one page of a contract's URs, with `{id}` and `{page}`. Pages count from 1.
   * @default - the contract's answer holds its URs
   */
  readonly urs?: string;
  /**
   * Sent with each request. They are readable in the template, so none may be a secret.
   * @default - none
   */
  readonly headers?: Readonly<Record<string, string>>;
}

/** The hour in São Paulo by which VeFlow's last reconciliation of a banking day is over. */
export const FETCH_HOUR = 21;

export const BAD_ANSWERS = ['BAD_TOKEN', 'NO_ANSWER', 'NOT_FOUND', 'UNUSABLE', 'DOUBTFUL'] as const;

/** Why a contract is left as it was. */
export class BadAnswer extends Error {
  readonly code: (typeof BAD_ANSWERS)[number];

  constructor(message: string, code: BadAnswer['code'] = 'UNUSABLE') {
    super(message);
    this.code = code;
  }
}

/** One page of VeFlow's lists. */
export function readPage(body: Json): { urs: Json[]; count: number; isLast: boolean } {
  const { registros, paginacao } = isObject(body) ? body : ({} as JsonObject);
  const { quantidadeRegistros, temProximaPagina } = isObject(paginacao) ? paginacao : ({} as JsonObject);
  const count = Number(digitsOf(quantidadeRegistros));
  const urs = registros ?? (count === 0 ? [] : undefined);
  if (!Array.isArray(urs) || !Number.isInteger(count))
    throw new BadAnswer('a page lacks registros or paginacao.quantidadeRegistros');
  if (count > LIMITS.ursPerNotification)
    throw new BadAnswer(`it has ${count} URs, over the limit of ${LIMITS.ursPerNotification}`);
  return { urs, count, isLast: temProximaPagina === false || urs.length === 0 };
}

/** Throws unless a notice is the whole of this contract. `count` is how many URs the pages said that it has. */
export function checkWhole({ resource, urs }: Notice, contractId: string, count: number | undefined): void {
  if (resource.id !== contractId) throw new BadAnswer(`the answer is about another contract, ${quoted(resource.id)}`);
  if (count !== undefined && count !== urs.length)
    throw new BadAnswer(`the pages have ${urs.length} distinct URs, and say that there are ${count}`);
}

/** Fewer URs than this leave a list at once in the ordinary way. */
const FEWEST_DOUBTFUL = 3;

/** Throws if an answer is more likely a wrong path, or other ids, than news. */
export function checkLikely({ urs, isCompleteList }: Notice, held: readonly BookRow[]): void {
  const answered = new Set(urs.map(({ id }) => id));
  const owed = held.filter(({ steps }) => steps.slice(-1).some(owedOn));
  const dropped = owed.filter(({ id }) => !answered.has(id));
  const doubtful = (cause: string) =>
    new BadAnswer(`${cause}. If that is true, fetch this contract with force`, 'DOUBTFUL');
  if (owed.length > 0 && !held.some(({ id }) => answered.has(id)))
    throw doubtful('the contract is owed money, and the answer has none of its URs');
  if (isCompleteList && dropped.length >= FEWEST_DOUBTFUL && dropped.length > owed.length / 2) {
    throw doubtful(`the answer drops ${dropped.length} of the ${owed.length} URs that are owed`);
  }
}

/** The name by which `token set` knows the API's secret. */
export const API_TOKEN_NAME = 'veflow_api';

export const NO_API_TOKEN = `VeFlow's API has no token yet. Give it with: veflow-webhooks token set ${API_TOKEN_NAME}`;
