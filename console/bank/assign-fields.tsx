import { useMemo } from 'preact/hooks';
import { comparable, WELL_KNOWN_ACQUIRERS } from '../../domain/bank/acquirers.ts';
import type { BankLineView } from '../../domain/bank/api.ts';
import { boundsOf } from '../../domain/values/periods.ts';
import { punctuatedCnpj } from '../../domain/words/formats.ts';
import type { Input } from '../actions/action.ts';
import { api } from '../data/api.ts';
import { useData } from '../data/use-data.ts';
import { format, words } from '../language/index.ts';
import { acquirerText } from './values.tsx';

export const ASIDE = 'aside';

const LONGEST_TEXT = 200;

/** Too short a text would take in lines that nobody meant. */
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

export function AssignFields({ line, input }: { line: BankLineView; input: Input }) {
  const { value: groups = [] } = useData(
    ['acquirers'],
    async () => (await api.get('/book', { groupBy: 'acquirer' })).groups,
  );
  const inBook = new Map(groups.flatMap(({ key, name }) => (key === null ? [] : [[key, name] as const])));
  const { which, thisLine, alike, text, whose, aside } = words.assignments;
  const description = line.description.slice(0, LONGEST_TEXT);
  return (
    <>
      <label class="control">
        {which}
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
        {whose}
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
