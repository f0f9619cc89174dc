import { WELL_KNOWN_ACQUIRERS } from '../../domain/bank/acquirers.ts';
import type { AssignmentView, BankLineView, BreakView } from '../../domain/bank/api.ts';
import { ASSIGNMENT_COLUMNS, accountName } from '../../domain/bank/columns.ts';
import { receivedIn } from '../../domain/positions/rules/payments.ts';
import { dottedCompany, punctuatedCnpj } from '../../domain/words/formats.ts';
import { api } from '../data/api.ts';
import { SELDOM_MS, useData, useSettled } from '../data/use-data.ts';
import { format, words } from '../language/index.ts';
import type { Action, Input } from '../operations/action.ts';
import { ActionButton } from '../operations/buttons.tsx';
import { Loaded, Warning } from '../parts/states.tsx';
import { FirstRows, fieldsOf, type TableColumn } from '../parts/table.tsx';
import { asText, Fields, Sent } from '../parts/values.tsx';
import { decision, Given } from './decisions.tsx';
import { acquirerText, WHOSE, whoseText } from './values.tsx';

function Description(line: BankLineView) {
  const { description, account, counts } = line;
  const notes = [whoseText(line), accountName(account, words), !counts && words.bank.notCounted];
  return (
    <>
      <Sent value={description} />
      <div class="secondary">{notes.filter(Boolean).join(' · ')}</div>
    </>
  );
}

const LINE: TableColumn<BankLineView>[] = [
  { field: 'description', look: 'text', cell: (line) => <Description {...line} /> },
  {
    field: 'amountCents',
    cell: ({ cents, counts }) => <span class={counts ? undefined : 'muted'}>{format.money(cents)}</span>,
  },
];

export function Lines({ name, lines }: { name: string; lines: readonly BankLineView[] }) {
  return (
    <FirstRows
      name={`lines ${name}`}
      rows={lines}
      keyOf={({ lineId }) => lineId}
      columns={[
        ...LINE,
        {
          heading: words.actions.title,
          look: 'buttons',
          cell: (line) => <ActionButton action={assign(line, 'one')} />,
        },
      ]}
    />
  );
}

/** The unknown credits that nobody has explained, in groups that one assignment each would take. The largest come first. */
export function UnknownCredits({ lines, breaks }: { lines: readonly BankLineView[]; breaks: readonly BreakView[] }) {
  const explained = new Set(
    breaks.filter(({ kind, explanation }) => kind === 'UNKNOWN' && explanation).map(({ day }) => day),
  );
  const open = lines.filter(({ counts, day }) => counts && !explained.has(day));
  const groups = [...Map.groupBy(open, ({ like, lineId }) => like ?? lineId).values()].map((alike) => ({
    first: alike[0] as BankLineView,
    lines: alike.length,
    creditCents: receivedIn(alike),
  }));
  if (groups.length === 0) return null;
  return (
    <section class="card">
      <h2>{words.assignments.unknown}</h2>
      <p class="muted">{words.assignments.whyAssign}</p>
      <FirstRows
        name="unknown"
        rows={groups.sort((a, b) => b.creditCents - a.creditCents)}
        keyOf={({ first }) => first.lineId}
        columns={[
          {
            field: 'like',
            look: 'text',
            cell: ({ first }) => (
              <>
                <Sent value={textOf(first)} />
                <div class="secondary">
                  {format.day(first.day)} · <Sent value={first.description} />
                </div>
              </>
            ),
          },
          'lines',
          'creditCents',
          {
            heading: words.actions.title,
            look: 'buttons',
            cell: ({ first }) => <ActionButton action={assign(first, first.like ? 'alike' : 'one')} />,
          },
        ]}
      />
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

/** Every line that a text fits, so that the operator can see if it takes too many. */
function Fitted({ rule: typed }: { rule: ReturnType<typeof ruleOf> }) {
  const rule = useSettled(typed, JSON.stringify(typed));
  const data = useData(['fitted', rule], () =>
    api.dryRun('/bank/assignments', { body: { ...rule, acquirer: null, reason: '-' } }),
  );
  return (
    <Loaded data={data}>
      {(fitted) => {
        const known = fitted.lines.filter(({ kind }) => kind !== 'UNKNOWN');
        const unknown = fitted.lines.filter(({ kind }) => kind === 'UNKNOWN');
        return (
          <>
            <Fields fields={fieldsOf(fitted, [{ field: 'lines', key: 'count' }, 'creditCents', 'debitCents'])} />
            {known.length > 0 && <Warning tone="warn" text={words.assignments.takesKnown(known.length)} />}
            <FirstRows
              name="fitted"
              few={5}
              rows={[...known, ...unknown]}
              keyOf={({ lineId }) => lineId}
              columns={['day', ...LINE]}
            />
          </>
        );
      }}
    </Loaded>
  );
}

/** The book's acquirers or merchants, with their names. */
function useParties(groupBy: 'acquirer' | 'company') {
  const { value } = useData(['parties', groupBy], () => api.get('/book', { groupBy }));
  return new Map(value?.groups.flatMap(({ key, name }) => (key === null ? [] : [[key, name] as const])));
}

function AssignFields({ line, which, input }: { line: BankLineView; which: string; input: Input }) {
  const [acquirers, merchants] = [useParties('acquirer'), useParties('company')];
  const { thisLine, alike, bothSides, text, aside, anyAcquirer } = words.assignments;
  return (
    <>
      <label class="control">
        {words.fields.whichLines}
        <select name="which">
          {Object.entries({ one: thisLine, alike: alike[sideOf(line)], both: bothSides }).map(([value, name]) => (
            <option key={value} value={value} selected={value === (input.which ?? which)}>
              {name}
            </option>
          ))}
        </select>
      </label>
      {(input.which ?? which) !== 'one' && (
        <>
          <label class="control">
            {text}
            <input
              name="contains"
              required
              pattern="\s*(\S\s*){3,}"
              maxLength={LONGEST_TEXT}
              defaultValue={textOf(line)}
            />
          </label>
          <Fitted rule={ruleOf(line, { which, ...input })} />
        </>
      )}
      <label class="control">
        {words.fields.whoseLines}
        <select name="whose" required>
          <option value="" />
          <option value="ASIDE">{aside}</option>
          <optgroup label={words.lineKinds.CARD}>
            <option value="CARD">{anyAcquirer}</option>
            {[...new Set([...acquirers.keys(), ...WELL_KNOWN_ACQUIRERS])].map((cnpj) => (
              <option key={cnpj} value={`CARD ${cnpj}`}>
                {acquirerText(cnpj, acquirers.get(cnpj))} ({punctuatedCnpj(cnpj)})
              </option>
            ))}
          </optgroup>
          <optgroup label={words.lineKinds.MERCHANT}>
            {[...merchants]
              .map(([company, name]) => [company, `${asText(name)} (${dottedCompany(company)})`] as const)
              .sort(([, a], [, b]) => a.localeCompare(b))
              .map(([company, name]) => (
                <option key={company} value={`MERCHANT ${company}`}>
                  {name}
                </option>
              ))}
          </optgroup>
        </select>
      </label>
    </>
  );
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

const voidAssignment = (one: AssignmentView) =>
  decision(
    { ...words.bankVerbs.voidAssignment, name: words.verbs.void.name },
    fieldsOf(one, COLUMNS),
    ({ reason }, key) => api.post('/bank/assignments/{id}/void', { id: one.assignmentId, body: { reason }, key }),
  );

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
    fields: (input) => <AssignFields line={line} which={which} input={input} />,
  };
}

export function Assignments() {
  const { value: all = [] } = useData(['assignments'], () => api.all('/bank/assignments'), { everyMs: SELDOM_MS });

  return (
    <Given
      name="assignments"
      title={words.assignments.title}
      rows={all}
      load={() => api.all('/bank/assignments')}
      fileColumns={ASSIGNMENT_COLUMNS}
      keyOf={({ assignmentId }) => assignmentId}
      columns={COLUMNS}
      buttons={(one) => !one.voided && <ActionButton action={voidAssignment(one)} />}
    />
  );
}
