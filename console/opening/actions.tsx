import { sendVoids, tryVoids } from '../../client/opening.ts';
import type { OpeningPreviewView } from '../../domain/opening/api.ts';
import type { Action, Input, Receipt } from '../actions/action.ts';
import { allOf, repeatable } from '../actions/many.ts';
import { ifProcessed, requeued, submitted } from '../actions/receipts.ts';
import { api } from '../data/api.ts';
import { format, words } from '../language/index.ts';
import type { Dropped } from '../parts/file-drop.tsx';
import { Fields, Sent } from '../parts/values.tsx';

/** A file, the day at whose end it was true, and what was read from it. */
export interface Opening {
  readonly file: Dropped;
  readonly on: string;
  readonly preview: OpeningPreviewView;
}

type Run = NonNullable<Action['dryRun']>['run'];

function onOpening(
  wording: Action['wording'],
  { file, on, preview }: Opening,
  run: Run,
  send: (input: Input) => Promise<Receipt[]>,
): Action {
  const target = (
    <Fields
      fields={[
        [words.opening.file, <Sent value={file.name} />],
        [words.opening.day, format.day(on)],
        [words.fields.owedCents, format.money(preview.owedCents)],
      ]}
    />
  );
  return {
    wording,
    target,
    about: <Sent value={file.name} />,
    needsReason: true,
    dryRun: { run, ifNothing: words.actions.nothing.atAll, needsChange: false },
    requests: [repeatable(async (input) => allOf(await send(input), 'book'))],
  };
}

export function importBook(opening: Opening): Action {
  const { file, on } = opening;
  async function send({ reason }: Input) {
    const { webhookIds } = await api.post('/imports/book', { on, reason, body: await file.bytes() });
    return webhookIds.map((webhookId) => submitted({ webhookId }, ifProcessed));
  }
  const run = async () => ({
    ...(await api.dryRun('/imports/book', { on, reason: 'A preview', body: await file.bytes() })),
    changes: [],
  });
  return onOpening(words.opening.import, opening, run, send);
}

export function takeBack(opening: Opening): Action {
  const { file, on, preview } = opening;
  // An earlier try may have voided some of them.
  async function send({ reason }: Input) {
    const { webhookIds } = await api.dryRun('/imports/book', { on, reason: 'A preview', body: await file.bytes() });
    const left = webhookIds.filter((id) => preview.webhookIds.includes(id));
    return (await sendVoids(api, left, reason)).map((webhook) => requeued(webhook, ifProcessed));
  }
  return onOpening(words.opening.takeBack, opening, ({ reason }) => tryVoids(api, preview.webhookIds, reason), send);
}
