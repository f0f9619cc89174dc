import { useLayoutEffect } from 'preact/hooks';
import { WELL_KNOWN_ACQUIRERS } from '../../domain/bank/acquirers.ts';
import type { AssignmentView, BankLineView, BreakView } from '../../domain/bank/api.ts';
import { ASSIGNMENT_COLUMNS, accountName } from '../../domain/bank/columns.ts';
import { receivedIn } from '../../domain/positions/rules/payments.ts';
import { dottedCompany, punctuatedCnpj } from '../../domain/words/formats.ts';
import { api } from '../data/api.ts';
import { useData, useSettled } from '../data/use-data.ts';
import { asText, format, words } from '../language/index.ts';
import type { Action, Change, Input } from '../operations/action.ts';
import { ActionButton } from '../operations/buttons.tsx';
import { Loaded, Warning } from '../parts/states.tsx';
import { FirstRows, fieldsOf, type TableColumn } from '../parts/table.tsx';
import { Fields, Options, Sent } from '../parts/values.tsx';
import { decision, type GivenKind } from './decisions.tsx';
import { acquirerText, WHOSE, whoseText } from './values.tsx';

const lineNote = (line: BankLineView) =>
  [whoseText(line), accountName(line.account, words), !line.counts && words.bank.notCounted]
    .filter(Boolean)
    .join(' · ');

const LINE: TableColumn<BankLineView>[] = [
  { field: 'description', look: 'text', note: lineNote },
  { field: 'amountCents', cell: (line) => <span class={line.counts ? '' : 'muted'}>{format.money(line.cents)}</span> },
];

export function Lines({ name, lines }: { name: string; lines: readonly BankLineView[] }) {
  const button = (line: BankLineView) => <ActionButton action={assign(line, 'one')} />;
  const columns = [...LINE, { look: 'buttons', cell: button } as const];
  return <FirstRows name={`lines ${name}`} rows={lines} keyOf={({ lineId }) => lineId} columns={columns} />;
}

/** A group of unknown credits, as its first line with the count and the sum of all. */
type Group = BankLineView & { readonly lines: number; readonly creditCents: number };

const exampleOf = ({ day, description }: Group) => [format.day(day), ' · ', <Sent value={description} />];

const GROUP: TableColumn<Group>[] = [
  { field: 'like', look: 'text', value: (group) => textOf(group), note: exampleOf },
  'lines',
  'creditCents',
  { look: 'buttons', cell: (group) => <ActionButton action={assign(group, group.like ? 'alike' : 'one')} /> },
];

/** The unknown credits that nobody has explained, in groups that one assignment each would take. The largest come first. */
export function UnknownCredits({ lines, breaks }: { lines: readonly BankLineView[]; breaks: readonly BreakView[] }) {
  const explained = breaks.filter(({ kind, explanation }) => kind === 'UNKNOWN' && explanation).map(({ day }) => day);
  const open = lines.filter(({ counts, day }) => counts && !explained.includes(day));
  const groups = [...Map.groupBy(open, ({ like, lineId }) => like ?? lineId).values()]
    .map((alike) => ({ ...(alike[0] as BankLineView), lines: alike.length, creditCents: receivedIn(alike) }))
    .sort((a, b) => b.creditCents - a.creditCents);
  if (groups.length === 0) return null;
  return (
    <section class="card">
      <h2>{words.assignments.unknown}</h2>
      <p class="muted">{words.assignments.whyAssign}</p>
      <FirstRows name="unknown" rows={groups} keyOf={({ lineId }) => lineId} columns={GROUP} />
    </section>
  );
}

const LONGEST_TEXT = 200;

const sideOf = ({ cents }: BankLineView) => (cents > 0 ? 'CREDIT' : 'DEBIT');

const textOf = ({ like, description }: BankLineView) => like ?? description.slice(0, LONGEST_TEXT);

/** The lines that the form has chosen, as the API takes them. */
const ruleOf = (line: BankLineView, { which, contains = textOf(line) }: Input) =>
  which === 'one'
    ? { lineId: line.lineId }
    : ({ contains, side: which === 'alike' ? sideOf(line) : undefined } as const);

/** Every line that a text fits, so that the operator can see if it takes too many. `onShown` gets the rule whose lines are in view. */
function Fitted({ rule: typed, onShown }: { rule: ReturnType<typeof ruleOf>; onShown(rule: string): void }) {
  const rule = useSettled(typed, JSON.stringify(typed));
  const load = () => api.dryRun('/bank/assignments', { body: { ...rule, acquirer: null, reason: '-' } });
  const data = useData(['fitted', rule], load);
  const shown = data.value && !data.isPrevious ? JSON.stringify(rule) : '';
  useLayoutEffect(() => onShown(shown), [shown]);

  const { known = [], unknown = [] } = Object.groupBy(data.value?.lines ?? [], ({ kind }) =>
    kind === 'UNKNOWN' ? 'unknown' : 'known',
  );
  return (
    <Loaded data={data}>
      {(fitted) => (
        <>
          <Fields fields={fieldsOf(fitted, [{ field: 'lines', key: 'count' }, 'creditCents', 'debitCents'])} />
          {known.length > 0 && <Warning tone="warn" text={words.assignments.takesKnown(known.length)} />}
          <FirstRows name="fitted" few={5} rows={[...known, ...unknown]} columns={['day', ...LINE]} />
        </>
      )}
    </Loaded>
  );
}

function WhichLines({ line, input, change }: { line: BankLineView; input: Input; change: Change }) {
  const { thisLine, alike, bothSides, text } = words.assignments;
  const threeLetters = '\\s*(\\S\\s*){3,}';
  return (
    <>
      <label class="control">
        {words.fields.whichLines}
        <select name="which" value={input.which}>
          <Options names={{ one: thisLine, alike: alike[sideOf(line)], both: bothSides }} />
        </select>
      </label>
      {input.which !== 'one' && (
        <>
          <label class="control">
            {text}
            <input
              name="contains"
              required
              pattern={threeLetters}
              maxLength={LONGEST_TEXT}
              defaultValue={textOf(line)}
            />
          </label>
          <Fitted rule={ruleOf(line, input)} onShown={(shown) => change({ shown })} />
        </>
      )}
    </>
  );
}

/** The book's acquirers or merchants, with their names. */
function useParties(groupBy: 'acquirer' | 'company') {
  const { value } = useData(['parties', groupBy], () => api.get('/book', { groupBy }));
  return new Map(value?.groups.flatMap(({ key, name }) => (key === null ? [] : [[key, name] as const])));
}

/** A choice is a kind of line, and then the CNPJ of its party if it has one: `CARD 01027058000191`. */
function WhoseLines() {
  const names = useParties('acquirer');
  const acquirers = [...new Set([...names.keys(), ...WELL_KNOWN_ACQUIRERS])].map((cnpj) => [
    `CARD ${cnpj}`,
    `${acquirerText(cnpj, names.get(cnpj))} (${punctuatedCnpj(cnpj)})`,
  ]);
  const merchants = [...useParties('company')]
    .map(([company, name]) => [`MERCHANT ${company}`, `${asText(name)} (${dottedCompany(company)})`] as const)
    .sort(([, a], [, b]) => a.localeCompare(b));
  return (
    <label class="control">
      {words.fields.whoseLines}
      <select name="whose" required>
        <Options names={{ '': '', ASIDE: words.assignments.aside }} />
        <optgroup label={words.lineKinds.CARD}>
          <Options names={{ CARD: words.assignments.anyAcquirer, ...Object.fromEntries(acquirers) }} />
        </optgroup>
        <optgroup label={words.lineKinds.MERCHANT}>
          <Options names={Object.fromEntries(merchants)} />
        </optgroup>
      </select>
    </label>
  );
}

function assign(line: BankLineView, which: 'one' | 'alike'): Action {
  const fields = fieldsOf(line, ['day', 'description', { field: 'amountCents', key: 'cents' }]);
  async function act(input: Input, key: string) {
    const [kind, party] = input.whose?.split(' ') ?? [];
    const whose =
      kind === 'MERCHANT'
        ? { merchant: party }
        : { kind: kind === 'CARD' ? ('CARD' as const) : undefined, acquirer: party ?? null };
    await api.post('/bank/assignments', { body: { ...ruleOf(line, input), ...whose, reason: input.reason }, key });
  }
  return {
    ...decision(words.bankVerbs.assign, fields, act),
    fields: (input, change) => [<WhichLines line={line} input={{ which, ...input }} change={change} />, <WhoseLines />],
    // A text is confirmed only while the lines that it fits are in view.
    isReady: (input) => input.which === 'one' || input.shown === JSON.stringify(ruleOf(line, input)),
  };
}

/** A line's id starts with its day and its cents. */
function linesText({ contains, side, lineId }: AssignmentView): string {
  const [day = '', cents] = lineId?.split('.') ?? [];
  return contains === null
    ? words.monthChanges.paidOn(format.money(Number(cents)), format.day(day))
    : `“${contains}”${side ? ` (${words.lineSides[side]})` : ''}`;
}

const COLUMNS: TableColumn<AssignmentView>[] = [
  { field: 'whichLines', look: 'text', value: linesText },
  { ...WHOSE, field: 'whoseLines' },
];

export const ASSIGNMENTS: GivenKind<AssignmentView> = {
  path: '/bank/assignments',
  title: words.assignments.title,
  columns: COLUMNS,
  fileColumns: ASSIGNMENT_COLUMNS,
  voiding: words.bankVerbs.voidAssignment,
  summary: COLUMNS,
  all: () => api.all('/bank/assignments'),
  idOf: ({ assignmentId }) => assignmentId,
};
