import { bearsOn, presentDiscrepancy, type ShownDiscrepancy } from '../../domain/discrepancies/discrepancy.ts';
import { type Address, contractAt, pathOf, resourceOf } from '../../domain/positions/address.ts';
import { isOpen, type StoredDiscrepancy, withLapsed } from '../../domain/positions/discrepancy.ts';
import { type Position, stepsIn } from '../../domain/positions/position.ts';
import type { Step } from '../../domain/positions/rules/journal.ts';
import { EMPTY_VIEW } from '../../domain/positions/view.ts';
import { boundsOf, dayInSaoPaulo, overdueThrough } from '../../domain/values/calendar.ts';
import { chunksFrom, compare } from '../../domain/values/lists.ts';
import type { OutOfTime } from '../aws/calls.ts';
import { JOB_PREFIX } from '../aws/layout.ts';
import type { Table } from '../aws/table.ts';
import type { BookDeps } from '../book/read.ts';
import { type BookChunk, isChunkKey, sortKeyOf } from '../book/store.ts';
import type { DiscrepancyIndex } from '../positions/discrepancy-index.ts';
import { addressOfKey } from '../positions/position-store.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';

export interface DiscrepancyDeps extends BookDeps {
  readonly discrepancyIndex: DiscrepancyIndex;
}

export interface DiscrepancyQuestion {
  /** The calendar's `overdueThrough` for the day in question. */
  readonly lastOverdue: string;
  /** The dismissed ones, in place of the open ones. */
  readonly dismissed?: boolean;
  readonly contract?: string;
  readonly subject?: Address;
  /** Only those that could change this month's figures. */
  readonly month?: string;
}

/** Where a discrepancy stands in the list: the place of the item that has it, and its id. */
export type DiscrepancyCursor = readonly [item: string, id: string];

/** A chunk or a position, at its place in the list. */
type Holder = readonly [place: string, holder: BookChunk | Position];

/** The items that the index names, a few at a time. So a page reads what it shows, however many there are. */
async function* indexed(deps: DiscrepancyDeps, question: DiscrepancyQuestion, expected: number, from?: string) {
  const { book, positions, discrepancyIndex: index } = deps;
  const keys = question.dismissed ? index.dismissed(from, expected) : index.open(question.lastOverdue, from, expected);
  // While the index catches up, an item can be in it twice.
  const seen = new Set<string>();
  for await (const batch of chunksFrom(keys, Math.min(expected, 100), 100)) {
    const some = batch.filter(({ pk, sk }) => seen.size < seen.add(`${pk} ${sk}`).size);
    const ofChunks = await book.getMany(some.filter(isChunkKey));
    const ofResources = await positions.getMany(some.filter((key) => !isChunkKey(key)).map(addressOfKey));
    const byName = new Map<string, BookChunk | Position>([
      ...ofChunks.map((chunk) => [sortKeyOf(chunk), chunk] as const),
      ...ofResources.map((position) => [pathOf(position.address), position] as const),
    ]);
    for (const key of some) {
      const holder = byName.get(isChunkKey(key) ? key.sk : key.pk);
      if (holder) yield [key.order, holder] satisfies Holder;
    }
  }
}

async function* holdersFor(
  deps: DiscrepancyDeps,
  question: DiscrepancyQuestion,
  expected: number,
  from?: string,
): AsyncGenerator<Holder> {
  const { contract, subject } = question;
  const address: Address | undefined = subject ?? (contract === undefined ? undefined : contractAt(contract));
  if (!address) return yield* indexed(deps, question, expected, from);
  const { positions } = deps;
  // Whether a UR's discrepancy bears on a month goes by its steps.
  const position =
    question.month && address.urId !== undefined
      ? (await positions.withUrs(resourceOf(address), [address.urId])).urs.get(address.urId)
      : await positions.get(address);
  if (position) yield ['0', position];
  if (subject) return;
  for await (const chunk of deps.book.find({ contract })) yield [sortKeyOf(chunk), chunk];
}

function discrepanciesIn(
  holder: BookChunk | Position,
  isWanted: (found: StoredDiscrepancy, steps: readonly Step[] | undefined) => boolean,
): ShownDiscrepancy[] {
  if ('address' in holder) {
    const steps = holder.address.collection === 'contracts' ? stepsIn(holder) : undefined;
    return withLapsed(holder)
      .filter((found) => isWanted(found, steps))
      .map((found) => presentDiscrepancy(holder.address, found, holder.view));
  }
  return holder.rows.flatMap(({ id, steps, discrepancies = [], ...parties }) => {
    const address = { ...contractAt(holder.contractId), urId: id };
    return discrepancies
      .filter((found) => isWanted(found, steps))
      .map((found) => presentDiscrepancy(address, found, { ...parties, ...(steps.at(-1) ?? EMPTY_VIEW) }));
  });
}

/** The open discrepancies, or the dismissed ones. `expected` is how many the caller will probably take. */
export async function* listDiscrepancies(
  deps: DiscrepancyDeps,
  question: DiscrepancyQuestion,
  expected: number,
  after?: DiscrepancyCursor,
) {
  const days = question.month && boundsOf(question.month);
  /** A billing resource has no `steps`, and is in no month. */
  function isWanted(found: StoredDiscrepancy, steps: readonly Step[] | undefined): boolean {
    const isListed = question.dismissed ? found.dismissal !== undefined : isOpen(found, question.lastOverdue);
    return isListed && (!days || (steps !== undefined && bearsOn(days, found, steps)));
  }
  const [lastPlace = '', lastId = ''] = after ?? [];
  for await (const [place, holder] of holdersFor(deps, question, expected, after?.[0])) {
    if (place < lastPlace) continue;
    for (const discrepancy of discrepanciesIn(holder, isWanted).sort((a, b) => compare(keyOf(a), keyOf(b)))) {
      const key = keyOf(discrepancy);
      if (place > lastPlace || key > lastId) yield { cursor: [place, key] as const, discrepancy };
    }
  }
}

/** One discrepancy can have been dismissed several times. */
const keyOf = ({ id, dismissal }: ShownDiscrepancy) => (dismissal ? `${id} ${dismissal.at}` : id);

/** The discrepancies that opened up to this time have been reported as new. */
const GAUGE_KEY = { pk: `${JOB_PREFIX}gauge`, sk: 'discrepancies' };

/**
 * Reports the discrepancies that have stayed open for `lateAfterSeconds`, since notifications that cross open and close
 * some within seconds. Each is also reported once as new, so that it reaches a person while the other alarm is on.
 */
export async function measureDiscrepancies(
  deps: DiscrepancyDeps & { table: Table; telemetry: Telemetry },
  outOfTime: OutOfTime,
): Promise<void> {
  const { table, readers, telemetry } = deps;
  const now = Date.now();
  const through = new Date(now - readers.settings.lateAfterMs).toISOString();
  const { through: reportedThrough = '' } = (await table.get<{ through: string }>(GAUGE_KEY)) ?? {};
  let [count, cents, fresh, isWhole] = [0, 0, 0, true];
  const question = { lastOverdue: overdueThrough(dayInSaoPaulo(now)) };
  for await (const { discrepancy } of listDiscrepancies(deps, question, 1000)) {
    if (discrepancy.since > through) continue;
    count++;
    cents += discrepancy.amountCents ?? 0;
    if (discrepancy.since > reportedThrough) fresh++;
    // If there are too many to count in the time, the alarms still get those that were.
    isWhole = !outOfTime();
    if (!isWhole) break;
  }
  const gauges = { Discrepancies: count, DiscrepancyReais: cents / 100, NewDiscrepancies: fresh || undefined };
  telemetry.measure('sweep', {}, gauges);
  if (fresh > 0 && isWhole) await table.put({ ...GAUGE_KEY, through });
}
