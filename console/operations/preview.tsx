import { fieldsChanged, moneyMoved } from '../../client/changes.ts';
import { type MovementEffect, monthsChanged } from '../../client/months.ts';
import { orEffect, type Previewed, type PreviewProgress, untilTried } from '../../client/operator-client.ts';
import type { ChangesView, PositionChangeView } from '../../domain/operations/api.ts';
import { caveatsOf } from '../../domain/words/sentences.ts';
import { isAnswer } from '../data/errors.ts';
import { sentencesFor } from '../history/sentences.ts';
import { format, words } from '../language/index.ts';
import { Warning } from '../parts/states.tsx';
import { useFirstFew } from '../parts/table.tsx';
import { Fields, SubjectName } from '../parts/values.tsx';
import { learnAmountUnit } from '../positions/summary.tsx';
import type { Action, Input } from './action.ts';

const SHOWN_CHANGES = 6;

function told(change: PositionChangeView) {
  const { subject, before } = change;
  return { subject, sentences: sentencesFor({ subject, fields: fieldsChanged(change), isFirst: !before }, change) };
}

/** What an action would do now, in the words that the dialog shows, so that two previews can be compared. */
export async function previewOf(
  { dryRun, requests: [request] }: Pick<Action, 'dryRun' | 'requests'>,
  input: Input,
  onProgress: (progress: PreviewProgress) => void,
) {
  const [news] = await Promise.all([request?.meanwhile?.(), learnAmountUnit()]);
  // A dry run stores no reason, and must not wait for one.
  const ask = async () => dryRun?.run({ ...input, reason: '-' });
  const tried: Partial<Previewed> = (news ? undefined : await untilTried(ask, onProgress).catch(orEffect)) ?? {};
  const { changes = [], unlisted = 0, days = [], keptMonths = [], discrepancies = [] } = tried;
  // The API refuses an acceptance that would change only discrepancies.
  const isChange = changes.length + unlisted + days.length > 0 || (discrepancies.length > 0 && !dryRun?.needsChange);
  return {
    news,
    isChange,
    changes: changes.map(told),
    unlisted,
    moved: moneyMoved(changes),
    months: monthsChanged(days),
    discrepancies,
    warnings: [
      ...caveatsOf(tried).map((name) => words.caveats[name]),
      ...(keptMonths.length > 0 ? [words.monthChanges.changesKept(keptMonths.map(format.longMonth).join(', '))] : []),
    ],
    canGoAhead: !news && (isChange || !dryRun?.needsChange),
  };
}

/**
 * The preview of a request whose answer was lost, if it would still change something. If it would change nothing or be
 * refused, it is safe to send again: it gets the first try's answer or, if that stored nothing, moves no money.
 */
export const changeLeft = ({ dryRun }: Action, input: Input, onProgress: (progress: PreviewProgress) => void) =>
  previewOf({ dryRun, requests: [] }, input, onProgress).then(
    (now) => (now.isChange ? now : undefined),
    (error) => (isAnswer(error) && !error.progress ? undefined : Promise.reject(error)),
  );

function effectText({ movement, cents, redatedCents }: MovementEffect): string {
  const total = cents !== 0 && format.signedMoney(cents);
  const redated = redatedCents > 0 && words.actions.redated(format.money(redatedCents));
  return `${words.fields[movement]}: ${[total, redated].filter(Boolean).join('; ')}`;
}

interface Props {
  readonly preview: Awaited<ReturnType<typeof previewOf>>;
  readonly ifNothing: string;
}

export function Preview({ preview, ifNothing }: Props) {
  const { news, isChange, warnings } = preview;
  if (news) return <Warning tone="warn" text={`${words.actions.meanwhile} ${news}`} />;
  if (!isChange && warnings.length === 0) return <Warning tone="warn" text={ifNothing} />;
  return (
    <>
      {isChange && <Changes preview={preview} />}
      {warnings.map((text) => (
        <Warning key={text} tone="warn" text={text} />
      ))}
    </>
  );
}

function Changes({ preview: { changes, unlisted, moved, months, discrepancies } }: Pick<Props, 'preview'>) {
  const [shown, showAll] = useFirstFew(`preview ${changes[0]?.subject}`, changes, SHOWN_CHANGES);
  return (
    <section class="preview">
      <h3>{words.actions.willChange}</h3>
      {unlisted > 0 && <p>{words.refusals.tooMany(unlisted)}</p>}
      <div class="changes">
        {shown.map(({ subject, sentences }) => (
          <div key={subject}>
            <SubjectName path={subject} />
            <ul>
              {sentences.map((sentence) => (
                <li key={sentence}>{sentence}</li>
              ))}
            </ul>
          </div>
        ))}
      </div>
      {showAll}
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
      {discrepancies.map((some, index) => (
        <Discrepancies key={index} {...some} />
      ))}
    </section>
  );
}

function Discrepancies({ change, kind, count, amountCents, subjects }: ChangesView['discrepancies'][number]) {
  const [shown, showAll] = useFirstFew(`preview ${change} ${kind}`, subjects, SHOWN_CHANGES);
  return (
    <div>
      <strong>
        {words.actions.discrepancies[change](count)}: {words.discrepancyKinds[kind]}
        {amountCents !== 0 && `, ${format.money(amountCents)}`}
      </strong>
      <ul>
        {shown.map((subject) => (
          <li key={subject}>
            <SubjectName path={subject} />
          </li>
        ))}
        {count > subjects.length && <li>{words.actions.andMore(count - subjects.length)}</li>}
      </ul>
      {showAll}
    </div>
  );
}
