import { fieldsChanged, type MovementEffect, moneyMoved, monthsChanged } from '../../client/changes.ts';
import { orEffect, type Previewed, type PreviewProgress, untilTried } from '../../client/operator-client.ts';
import type { ChangesView } from '../../domain/operations/api.ts';
import { caveatsOf } from '../../domain/words/sentences.ts';
import { isAnswer } from '../data/errors.ts';
import { sentencesFor } from '../history/sentences.ts';
import { format, words } from '../language/index.ts';
import { useFirstFew } from '../parts/table.tsx';
import { Fields, List, SubjectName } from '../parts/values.tsx';
import { learnAmountUnit } from '../positions/summary.tsx';
import type { Action, Input } from './action.ts';

const SHOWN = 6;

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
  const canGoAhead = !news && (isChange || !dryRun?.needsChange);

  const warnings = caveatsOf(tried).map((name) => words.caveats[name]);
  if (keptMonths.length > 0) warnings.push(words.monthChanges.changesKept(keptMonths.map(format.longMonth).join(', ')));
  if (news) warnings.push(`${words.actions.meanwhile} ${news}`);
  if (!isChange && warnings.length === 0) warnings.push(dryRun?.ifNothing ?? words.actions.noChange);

  const told = changes.map((change) => ({
    subject: change.subject,
    sentences: sentencesFor({ ...change, fields: fieldsChanged(change), isFirst: !change.before }),
  }));
  const money = { ...moneyMoved(changes), months: monthsChanged(days) };
  return { news, isChange, canGoAhead, warnings, told, unlisted, money, discrepancies };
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

export function Preview({ told, unlisted, money, discrepancies }: Awaited<ReturnType<typeof previewOf>>) {
  const [shown, showAll] = useFirstFew(`preview ${told[0]?.subject}`, told, SHOWN);
  const sum = (cents: number) => cents !== 0 && <strong>{format.signedMoney(cents)}</strong>;
  return (
    <section class="preview">
      <h3>{words.actions.willChange}</h3>
      {unlisted > 0 && <p>{words.refusals.tooMany(unlisted)}</p>}
      <div class="changes">
        {shown.map(({ subject, sentences }) => (
          <div key={subject}>
            <SubjectName path={subject} />
            <List items={sentences} />
          </div>
        ))}
      </div>
      {showAll}
      <Fields
        fields={[
          [words.actions.inReceived, sum(money.receivedCents)],
          [words.actions.inOwed, sum(money.owedCents)],
        ]}
      />
      <Fields
        fields={money.months.map(({ month, effects }) => [
          format.longMonth(month),
          <List items={effects.map(effectText)} />,
        ])}
      />
      {discrepancies.map((some, index) => (
        <Discrepancies key={index} {...some} />
      ))}
    </section>
  );
}

function Discrepancies({ change, kind, count, amountCents, subjects }: ChangesView['discrepancies'][number]) {
  const [shown, showAll] = useFirstFew(`preview ${change} ${kind}`, subjects, SHOWN);
  return (
    <div>
      <strong>
        {words.actions.discrepancies[change](count)}: {words.discrepancyKinds[kind]}
        {amountCents !== 0 && `, ${format.money(amountCents)}`}
      </strong>
      <List items={shown.map((subject) => <SubjectName path={subject} />)} />
      {count > subjects.length && words.activity.more(count - subjects.length)}
      {showAll}
    </div>
  );
}
