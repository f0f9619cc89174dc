import { fieldsChanged, moneyMoved } from '../../client/changes.ts';
import { type MovementEffect, monthsChanged } from '../../client/months.ts';
import type { PreviewProgress } from '../../client/operator-client.ts';
import { untilTried } from '../../client/operator-client.ts';
import type { PositionChangeView } from '../../domain/api/schemas.ts';
import { statusOf, Unanswerable } from '../data/errors.ts';
import { learnAmountUnit } from '../data/stack.ts';
import { sentencesFor } from '../history/sentences.ts';
import { format, words } from '../language/index.ts';
import { Warning } from '../parts/states.tsx';
import { Fields, SubjectName } from '../parts/values.tsx';
import type { Action, Input } from './action.ts';

const SHOWN_CHANGES = 6;

function told(change: PositionChangeView) {
  const { subject, before } = change;
  return { subject, sentences: sentencesFor({ subject, fields: fieldsChanged(change), isFirst: !before }, change) };
}

/** What an action would do now, in the words that the dialog shows, so that two previews can be compared. */
export async function previewOf(
  { dryRun, requests: [request] }: Action,
  input: Input,
  onProgress: (progress: PreviewProgress) => void,
) {
  const [news] = await Promise.all([request?.meanwhile(), learnAmountUnit()]);
  // A dry run stores no reason, and must not wait for one.
  const tried = news
    ? undefined
    : await untilTried(async () => dryRun?.run({ ...input, reason: '-' }), onProgress).catch(unlessUnreadable);
  const { changes = [], days = [] } = tried ?? {};
  return {
    news,
    changes: changes.map(told),
    moved: moneyMoved(changes),
    months: monthsChanged(days),
    canGoAhead: !news && (changes.length + days.length > 0 || !dryRun?.needsChange),
  };
}

const unlessUnreadable = (error: unknown) =>
  Promise.reject(statusOf(error) === 422 ? new Unanswerable(words.actions.wouldFail) : error);

function effectText({ movement, cents, redatedCents }: MovementEffect): string {
  const total = cents !== 0 && format.signedMoney(cents);
  const redated = redatedCents > 0 && words.actions.redated(format.money(redatedCents));
  return `${words.fields[movement]}: ${[total, redated].filter(Boolean).join('; ')}`;
}

interface Props {
  readonly preview: Awaited<ReturnType<typeof previewOf>>;
  readonly ifNothing: string;
}

export function Preview({ preview: { news, changes, moved, months }, ifNothing }: Props) {
  if (news) return <Warning tone="warn" text={`${words.actions.meanwhile} ${news}`} />;
  if (changes.length === 0 && months.length === 0) return <Warning tone="warn" text={ifNothing} />;
  return (
    <section class="preview">
      <h3>{words.actions.willChange}</h3>
      <div class="changes">
        {changes.slice(0, SHOWN_CHANGES).map(({ subject, sentences }) => (
          <div key={subject}>
            <SubjectName path={subject} />
            <ul>
              {sentences.map((sentence) => (
                <li key={sentence}>{sentence}</li>
              ))}
            </ul>
          </div>
        ))}
        {changes.length > SHOWN_CHANGES && <p>{words.actions.andMore(changes.length - SHOWN_CHANGES)}</p>}
      </div>
      <Fields
        fields={[
          [
            words.actions.inReceived,
            moved.receivedCents !== 0 && <strong>{format.signedMoney(moved.receivedCents)}</strong>,
          ],
          [words.actions.inOwed, moved.owedCents !== 0 && <strong>{format.signedMoney(moved.owedCents)}</strong>],
        ]}
      />
      <Fields
        fields={months.map(({ month, effects }) => [
          format.longMonth(month),
          effects.map((effect) => <div key={effect.movement}>{effectText(effect)}</div>),
        ])}
      />
    </section>
  );
}
