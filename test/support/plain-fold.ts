import assert from 'node:assert/strict';
import { ifFound } from '../../client/operator-client.ts';
import { positionAt } from '../../client/reads.ts';
import { ownsUrs, pathOf } from '../../domain/positions/address.ts';
import { discrepancyIdOf } from '../../domain/positions/discrepancy.ts';
import { discrepanciesOfResource, discrepanciesOfUr } from '../../domain/positions/rules/discrepancies.ts';
import { fold } from '../../domain/positions/rules/fold.ts';
import { entriesOf } from '../../domain/positions/rules/journal.ts';
import { stepsOf } from '../../domain/positions/rules/timeline.ts';
import { viewOfResource, viewOfUr } from '../../domain/positions/view.ts';
import { overdueThrough } from '../../domain/values/calendar.ts';
import { lastIdAt } from '../../domain/values/ids.ts';
import { parseObjectBody } from '../../domain/values/json.ts';
import { withRank } from '../../domain/webhooks/notices.ts';
import { bytesOf } from './bytes.ts';
import { FIGURES } from './dated-life.ts';

/** What a record and its body say. */
export const statementFor = (readers, record, body) =>
  withRank(record, readers.read(record, parseObjectBody(bytesOf(body))));

/** Folds notifications that were received `at` some times, with no storage. */
export function foldReceived(readers, notifications) {
  return fold(
    notifications.map(({ at, body, accepted }) => {
      const key = { externalProvider: 'veflow', externalEventId: String(at) };
      return statementFor(readers, { ...key, webhookId: lastIdAt(at), createdAt: key.externalEventId, accepted }, body);
    }),
  );
}

/** The discrepancies of a UR that are open on a day. */
export const openOn = (day, ur, { settings }) =>
  discrepanciesOfUr(ur, settings).filter(({ opensAfter = '' }) => opensAfter <= overdueThrough(day));

const fieldsOf = (item, names) => Object.fromEntries(names.map((name) => [name, item?.[name] ?? null]));

function expectShown(item, view, subject) {
  const expected = { ...view, data: JSON.parse(view.data) };
  const shown = JSON.parse(JSON.stringify(fieldsOf(item, Object.keys(view))));
  assert.deepEqual(shown, expected, `${subject} differs from the plain fold`);
}

/** Throws unless the routes show the positions, the journal and the discrepancies of a fold. */
export async function expectPlainFold(world, resource, folded, readers, today) {
  const { api } = world;
  const { collection, id } = resource;
  const own = await ifFound(positionAt(api, resource));
  expectShown(own, viewOfResource(collection, folded.resource), pathOf(resource));
  const shown =
    own && ownsUrs(collection)
      ? await api.all(`/${resource.collection}/{id}/urs`, { id: resource.id, includeRemoved: true })
      : [];
  for (const [urId, ur] of folded.urs) {
    const item = shown.find((one) => one.id === urId);
    expectShown(item, viewOfUr(ur), pathOf({ ...resource, urId }));
  }
  for (const { id: urId, released, receivedCents } of shown.filter((one) => !folded.urs.has(one.id))) {
    assert.ok(released && receivedCents === 0, `${urId} holds money, and no webhook names it`);
  }

  const isContract = collection === 'contracts';
  const inBook = isContract ? [...folded.urs] : [];
  const filter = isContract ? { contract: id } : { subject: pathOf(resource) };
  const lineOf = (address, one) => `${discrepancyIdOf(address, one)} ${one.amountCents}`;
  assert.deepEqual(
    (await api.list('/discrepancies', { ...filter, today })).items.map((one) => `${one.id} ${one.amountCents}`).sort(),
    [
      ...discrepanciesOfResource(folded.resource, readers.settings).map((one) => lineOf(resource, one)),
      ...inBook.flatMap(([urId, ur]) => openOn(today, ur, readers).map((one) => lineOf({ ...resource, urId }, one))),
    ].sort(),
    `the discrepancies of ${pathOf(resource)} differ from the plain fold`,
  );
  if (!isContract) return;

  const names = ['urId', 'day', 'webhookId', ...FIGURES];
  const byUr = (entries) => Object.groupBy(entries, ({ urId }) => urId);
  assert.deepEqual(
    byUr((await world.everyPage('/journal', { contract: id, limit: 1000 })).map((entry) => fieldsOf(entry, names))),
    byUr(
      inBook.flatMap(([urId, ur]) =>
        entriesOf(stepsOf(ur)).map((one) => fieldsOf({ ...one.step, ...one, urId }, names)),
      ),
    ),
    `the journal of ${pathOf(resource)} differs from the plain fold`,
  );
}
