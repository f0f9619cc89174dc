import type { AssignmentView, BankLineView, BreakView, StatementView } from '../../domain/bank/api.ts';
import { standing } from '../../domain/bank/records.ts';
import { isSame } from '../../domain/values/same-json.ts';
import type { Action, Input, Meanwhile, Receipt } from '../actions/action.ts';
import { repeatable } from '../actions/many.ts';
import { api } from '../data/api.ts';
import { format, words } from '../language/index.ts';
import { type Field, Fields, Sent } from '../parts/values.tsx';
import { ASIDE, AssignFields } from './assign-fields.tsx';
import { breakFields, sinceBreaks } from './reporting.tsx';
import { acquirerText, statementFields } from './values.tsx';

// What an operator decides about statements, lines and breaks. None of it moves money, and the API does it at once.

const verbs = words.bankVerbs;
const { name: VOID } = words.verbs.void;

export function decision(
  wording: Action['wording'],
  fields: readonly Field[],
  act: (input: Input) => Promise<unknown>,
  meanwhile?: Meanwhile,
): Action {
  const send = (input: Input) => act(input).then((): Receipt => ({ ending: async () => ({ state: 'done' }) }));
  return {
    wording,
    target: <Fields fields={fields} />,
    about: fields[0]?.[1],
    needsReason: true,
    requests: [repeatable(send, meanwhile)],
  };
}

export const explain = (one: BreakView) =>
  decision(
    verbs.explain,
    breakFields(one),
    ({ reason }) => api.post('/bank/breaks/{id}/explain', { id: one.breakId, body: { reason } }),
    () => sinceBreaks([one]),
  );

export const reopen = (one: BreakView) =>
  decision(
    verbs.reopen,
    [...breakFields(one), [words.fields.explanation, <Sent value={one.explanation?.reason} />]],
    ({ reason }) => api.post('/bank/breaks/{id}/reopen', { id: one.breakId, body: { reason } }),
  );

export const voidStatement = (one: StatementView) =>
  decision({ ...verbs.voidStatement, name: VOID }, statementFields(one), ({ reason }) =>
    api.post('/statements/{id}/void', { id: one.statementId, body: { reason } }),
  );

/** A line's id starts with its day and its cents. */
export function linesText({ contains, lineId }: AssignmentView): string {
  const [day = '', cents] = lineId?.split('.') ?? [];
  return contains === null ? words.monthChanges.paidOn(format.money(Number(cents)), format.day(day)) : `“${contains}”`;
}

export const whoseText = ({ acquirer }: AssignmentView) => (acquirer ? acquirerText(acquirer) : words.fields.aside);

export const voidAssignment = (one: AssignmentView) =>
  decision(
    { ...verbs.voidAssignment, name: VOID },
    [
      [words.assignments.which, <Sent value={linesText(one)} />],
      [words.assignments.whose, whoseText(one)],
    ],
    ({ reason }) => api.post('/bank/assignments/{id}/void', { id: one.assignmentId, body: { reason } }),
  );

export function assign(line: BankLineView): Action {
  const fields: Field[] = [
    [words.fields.day, format.day(line.day)],
    [words.fields.description, <Sent value={line.description} />],
    [words.fields.amountCents, format.money(line.cents)],
  ];
  async function act({ contains, acquirer: chosen = ASIDE, reason }: Input) {
    const what = contains === undefined ? { lineId: line.lineId } : { contains };
    const acquirer = chosen === ASIDE ? null : chosen;
    // After a lost answer it may be there, and voiding one of two would undo nothing.
    const last = standing(await api.all('/bank/assignments')).at(-1);
    const isThere = last && isSame(last, { ...last, ...what, acquirer, reason });
    if (!isThere) await api.post('/bank/assignments', { body: { ...what, acquirer, reason } });
  }
  return { ...decision(verbs.assign, fields, act), fields: (input) => <AssignFields line={line} input={input} /> };
}
