import type { BookUrView } from '../../domain/book/api.ts';
import { COUNTS_IN } from '../../domain/book/vocabulary.ts';
import type { Resource } from '../../domain/positions/address.ts';
import { valueAt } from '../../domain/values/fields.ts';
import type { Json } from '../../domain/values/json.ts';
import { wordsFor } from '../../domain/values/language.ts';
import { words } from '../language/index.ts';
import type { Filter } from '../parts/filters.tsx';
import { asText } from '../text/sent-values.ts';
import type { Presentation } from './figures.ts';
import { partyFilter } from './parties.ts';

/** An offer has nothing guaranteed yet, so this is what an agenda totals unless another field is chosen. */
export const AGENDA_AMOUNT = 'freeCents';

/** The book knows only a scheme's code. Its name is here, if the sender gave it. */
export function schemeName({ data }: BookUrView): string {
  const name = valueAt(data as Json, 'arranjo.nome');
  return typeof name === 'string' ? asText(name) : '';
}

/** `urs` are those in view, from which it suggests values. */
export function urFilters(
  owner: Resource | undefined,
  presentation: Presentation,
  urs: readonly BookUrView[] = [],
): Filter[] {
  const { dueFrom, dueTo, countsIn, id } = words.urs;
  const { standing, scheme, contract } = words.fields;
  const agenda = owner?.collection === 'agendas' ? owner.id : undefined;
  const schemes = urs.flatMap((ur) => (ur.scheme ? [[ur.scheme, schemeName(ur)]] : []));

  const filters: Filter[] = [
    { kind: 'date', name: 'from', label: dueFrom },
    { kind: 'date', name: 'to', label: dueTo },
    { kind: 'choice', name: 'standing', label: standing, choices: presentation.standings },
    { kind: 'choice', name: 'status', label: words.fields.status, choices: words.urStatuses },
    { kind: 'choice', name: 'countsIn', label: countsIn, choices: wordsFor(COUNTS_IN, presentation.names) },
    ...(owner ? [] : [partyFilter('merchant')]),
    partyFilter('acquirer', agenda),
    { kind: 'text', name: 'scheme', label: scheme, suggest: async () => Object.fromEntries(schemes) },
    { kind: 'text', name: 'urId', label: id, isAsTyped: true },
  ];
  if (!owner) filters.push({ kind: 'text', name: 'contract', label: contract, isAsTyped: true });
  if (agenda === undefined) filters.push({ kind: 'date', name: 'today', label: words.book.onDay });
  else {
    const choices = wordsFor(['constitutedCents', 'amountCents'] as const, words.fields);
    filters.push({
      kind: 'choice',
      name: 'amountField',
      label: words.agenda.amountField,
      choices,
      unset: words.fields[AGENDA_AMOUNT],
    });
  }
  return filters;
}
