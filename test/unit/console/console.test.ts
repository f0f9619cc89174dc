import { expect, test } from 'vitest';
import { commandForTarget } from '../../../cli/stack/target.ts';
import { typedCents } from '../../../client/typed-amount.ts';
import { filtersOfAge } from '../../../console/book/figures.ts';
import { shareOfAxis, withGaps } from '../../../console/book/periods.ts';
import { format, languageFor } from '../../../console/language/index.ts';
import { profile, sentValue } from '../../../console/parts/sent-values.ts';
import { cleanId, possibleIds } from '../../../console/search/pasted-id.ts';
import { byCause } from '../../../console/webhooks/causes.ts';
import { ageOf } from '../../../domain/book/standing.ts';
import { AGES } from '../../../domain/book/vocabulary.ts';
import { addDays, boundsOf, dueDayOf, overdueThrough } from '../../../domain/values/calendar.ts';

const GUID = '58645864-77d8-48cf-bcb9-5212e90ac33f';

test.each([
  [['pt-PT', 'en'], 'pt'],
  [['en-US', 'pt-BR'], 'en'],
  [['es', 'pt'], 'pt'],
  [['ja'], 'en'],
])('a browser that prefers %j gets %s', (preferred, language) => {
  expect(languageFor(preferred)).toBe(language);
});

test.each([
  `\ufeff ${GUID}\u00a0\n`,
  `{${GUID.toUpperCase()}}`,
  `“${GUID}”.`,
  `\`${GUID}\``,
  `"guid":"${GUID}",`,
  `idempotency-key:${GUID}`,
  `Contrato: ${GUID}`,
])('%j is the id', (pasted) => {
  expect(cleanId(pasted)).toBe(GUID);
});

test('an id may have lost its hyphens, or may really hold what looks like wrapping', () => {
  expect(possibleIds(GUID.replaceAll('-', ''))).toContain(GUID);
  expect(possibleIds('Lote (1)')).toEqual(['Lote (1)']);
  expect(possibleIds('[a].')).toEqual(['[a].', 'a']);
  expect(possibleIds('evt_5f:2&100234')).toEqual(['evt_5f:2&100234']);
});

test.each([
  ['discount.value', { value: 10, type: 'PERCENTAGE' }, '10%'],
  ['discount.value', { value: 10, type: 'FIXED' }, format.money(1000)],
  ['interest.value', { value: 2 }, '2'],
  ['split.percentualValue', { percentualValue: 30 }, '30%'],
  ['contrato.valorTotal', { valorTotal: '1.234,50' }, format.money(123_450)],
  ['contrato.valorTotal', { valorTotal: 'a\u202eb' }, 'a\\u202eb'],
  ['contrato.tipoValor', { tipoValor: 1 }, '1'],
])('%s of %j is shown as %s', (path, fields, expected) => {
  profile.amountUnit = 'reais';
  const [parent, name] = path.split('.');
  expect(sentValue(path, fields[name], { [parent]: fields })).toBe(expected);
});

test.each([
  ['cents', format.money(25_075)],
  [undefined, '25075'],
])("in %s, VeFlow's 25075 is shown as %s, and billing's is still reais", (amountUnit, expected) => {
  profile.amountUnit = amountUnit;
  expect(['valorLivre', 'value'].map((path) => sentValue(path, 25_075, {}))).toEqual([
    expected,
    format.money(2_507_500),
  ]);
});

test('a chart has the empty periods between its bars, unless they are too many', () => {
  expect(withGaps(['2027-11', '2028-02'])).toEqual(['2027-11', '2027-12', '2028-01', '2028-02']);
  expect(withGaps(['2028-02-28', '2028-03-01'])).toEqual(['2028-02-28', '2028-02-29', '2028-03-01']);
  expect(withGaps(['2027-11', '9999-12'])).toEqual(['2027-11', '9999-12']);
  expect(boundsOf('2028-02')).toEqual({ from: '2028-02-01', to: '2028-02-29' });
});

test.each([
  ['2026-12-31', 0],
  ['2027-01-16', 0.25],
  ['2027-02-10', 0.5],
  ['2027-04-01', 1],
])('%s is at %s of an axis of January and March', (day, place) => {
  expect(shareOfAxis(day, ['2027-01', '2027-03'])).toBe(place);
});

test('a command names the stack that the console was started for', () => {
  expect(commandForTarget({ port: 4000, stack: 'my stack', region: 'sa-east-1' })).toBe(
    "npx veflow-webhooks --stack 'my stack' --region sa-east-1",
  );
});

test('failures are grouped by cause, wherever in the body it was', () => {
  const failed = [
    ['titulos[1].status', '7'],
    ['titulos[30].status', '7'],
    ['titulos[1].status', '8'],
  ].map(([field, value]) => ({ fault: { kind: 'UNKNOWN_VALUE', field, value } }));
  expect(byCause(failed).map(([cause, { length }]) => [cause, length])).toEqual([
    ['titulos[…].status is “7”, which is not a known value', 2],
    ['titulos[…].status is “8”, which is not a known value', 1],
  ]);
});

test.each([
  ['1500', 150_000],
  ['R$\u00a01.500,00', 150_000],
  ['R$1,500.00', 150_000],
  [' 75,5 ', 7550],
  ['1.500', undefined],
  ['1,500', undefined],
  ['-5', undefined],
  ['1e3', undefined],
  ['', undefined],
])('a typed amount of %j is %s cents', (text, cents) => {
  expect(typedCents(text)).toBe(cents);
});

test('the filters of an age choose the due days of that age and no other, around any holiday', () => {
  const wrong = [];
  for (const today of ['2027-01-04', '2027-02-10', '2027-03-27', '2027-12-31']) {
    const buckets = AGES.map((age) => ({ age, ...filtersOfAge(age, today) }));
    for (let days = -1100; days <= 1100; days++) {
      const dueDate = addDays(today, days);
      const dueDay = dueDayOf(dueDate);
      const standing = dueDate <= overdueThrough(today) ? 'OVERDUE' : 'UPCOMING';
      const chosen = buckets.filter(
        (one) => one.standing === standing && (one.from ?? '') <= dueDay && dueDay <= (one.to ?? '9'),
      );
      if (chosen.map(({ age }) => age).join() !== ageOf(dueDate, standing, today)) wrong.push([today, dueDate]);
    }
  }
  expect(wrong).toEqual([]);
});
