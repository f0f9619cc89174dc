import { useMemo } from 'preact/hooks';
import { comparable, WELL_KNOWN_ACQUIRERS } from '../../domain/bank/acquirers.ts';
import type { AssignmentView, BankLineView } from '../../domain/bank/api.ts';
import { ASSIGNMENT_COLUMNS } from '../../domain/bank/columns.ts';
import { boundsOf } from '../../domain/values/calendar.ts';
import { punctuatedCnpj } from '../../domain/words/formats.ts';
import { api } from '../data/api.ts';
import { SELDOM_MS, useData } from '../data/use-data.ts';
import { format, words } from '../language/index.ts';
import type { Action, Input } from '../operations/action.ts';
import { ActionButton } from '../operations/buttons.tsx';
import { FirstRows } from '../parts/paging.tsx';
import { fieldsOf, type TableColumn } from '../parts/table.tsx';
import { Sent } from '../parts/values.tsx';
import { decision, Given } from './decisions.tsx';
import { acquirerText } from './values.tsx';

function Description({ description, account, acquirer, counts }: BankLineView) {
  const notes = [account, acquirer && acquirerText(acquirer), !counts && words.bank.notCounted];
  return (
    <>
      <Sent value={description} />
      <div class="secondary">{notes.filter(Boolean).join(' · ')}</div>
    </>
  );
}

export function Lines({ name, lines }: { name: string; lines: readonly BankLineView[] }) {
  return (
    <FirstRows
      name={`lines ${name}`}
      rows={lines}
      keyOf={({ lineId }) => lineId}
      columns={[
        { field: 'description', look: 'text', cell: (line) => <Description {...line} /> },
        {
          field: 'amountCents',
          cell: ({ cents, counts }) => <span class={counts ? undefined : 'muted'}>{format.money(cents)}</span>,
        },
        { heading: words.actions.title, look: 'buttons', cell: (line) => <ActionButton action={assign(line)} /> },
      ]}
    />
  );
}

const ASIDE = 'aside';

const LONGEST_TEXT = 200;

/** How many of the month's lines have the text, so that the operator can see if it matches too many. */
function Matches({ month, text }: { month: string; text: string }) {
  const { value } = useData(['lines', month], () => api.all('/bank/lines', boundsOf(month)));
  const descriptions = useMemo(() => value?.map(({ description }) => comparable(description)), [value]);
  const wanted = comparable(text);
  const count = descriptions?.filter((description) => description.includes(wanted)).length;
  return (
    <p class="muted">
      {count === undefined ? words.common.loading : words.assignments.matching(count, format.longMonth(month))}
    </p>
  );
}

function AssignFields({ line, input }: { line: BankLineView; input: Input }) {
  const { value: groups = [] } = useData(
    ['acquirers'],
    async () => (await api.get('/book', { groupBy: 'acquirer' })).groups,
  );
  const inBook = new Map(groups.flatMap(({ key, name }) => (key === null ? [] : [[key, name] as const])));
  const { thisLine, alike, text, aside } = words.assignments;
  const description = line.description.slice(0, LONGEST_TEXT);
  return (
    <>
      <label class="control">
        {words.fields.whichLines}
        <select name="which">
          <option value="one">{thisLine}</option>
          <option value="alike">{alike}</option>
        </select>
      </label>
      {input.which === 'alike' && (
        <>
          <label class="control">
            {text}
            <input
              name="contains"
              required
              pattern="\s*(\S\s*){3,}"
              maxLength={LONGEST_TEXT}
              defaultValue={description}
            />
          </label>
          <Matches month={line.day.slice(0, 7)} text={input.contains ?? description} />
        </>
      )}
      <label class="control">
        {words.fields.whoseLines}
        <select name="acquirer" required>
          <option value="" />
          <option value={ASIDE}>{aside}</option>
          {[...new Set([...inBook.keys(), ...WELL_KNOWN_ACQUIRERS])].map((cnpj) => (
            <option key={cnpj} value={cnpj}>
              {acquirerText(cnpj, inBook.get(cnpj))} ({punctuatedCnpj(cnpj)})
            </option>
          ))}
        </select>
      </label>
    </>
  );
}

/** A line's id starts with its day and its cents. */
function linesText({ contains, lineId }: AssignmentView): string {
  const [day = '', cents] = lineId?.split('.') ?? [];
  return contains === null ? words.monthChanges.paidOn(format.money(Number(cents)), format.day(day)) : `“${contains}”`;
}

const COLUMNS: TableColumn<AssignmentView>[] = [
  { field: 'whichLines', look: 'text', value: linesText },
  {
    field: 'whoseLines',
    look: 'words',
    cell: ({ acquirer }) => (acquirer ? acquirerText(acquirer) : words.fields.aside),
  },
];

const voidAssignment = (one: AssignmentView) =>
  decision(
    { ...words.bankVerbs.voidAssignment, name: words.verbs.void.name },
    fieldsOf(one, COLUMNS),
    ({ reason }, key) => api.post('/bank/assignments/{id}/void', { id: one.assignmentId, body: { reason }, key }),
  );

function assign(line: BankLineView): Action {
  const fields = fieldsOf(line, ['day', 'description', { field: 'amountCents', key: 'cents' }]);
  async function act({ contains, acquirer: chosen = ASIDE, reason }: Input, key: string) {
    const what = contains === undefined ? { lineId: line.lineId } : { contains };
    const acquirer = chosen === ASIDE ? null : chosen;
    await api.post('/bank/assignments', { body: { ...what, acquirer, reason }, key });
  }
  return {
    ...decision(words.bankVerbs.assign, fields, act),
    fields: (input) => <AssignFields line={line} input={input} />,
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
