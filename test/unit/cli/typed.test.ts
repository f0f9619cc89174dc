import { expect, test } from 'vitest';
import { amount, day, dayOrTime, merchant, month, payment } from '../../../cli/input/typed.ts';

test.each(['2027-03-05', '05/03/2027', '5/3/2027', '05-03-2027', '05.03.2027', '2027/3/5', ' 05/03/2027\r'])(
  '%j is the fifth of March',
  (text) => expect(day(text)).toBe('2027-03-05'),
);

test.each(['03/15/2027', '05/03/27', '29/02/2027', '05/03', '2027-03-05 10:00', ''])('%j is refused as a day', (text) =>
  expect(() => day(text)).toThrow('such as 2027-03-15 or 15/03/2027'),
);

test.each([
  ['15/03/2027, 14:30:05', '2027-03-15 14:30:05'],
  ['2027-03-15T14:30:00.123Z', '2027-03-15T14:30:00.123Z'],
])('%s keeps its time', (text, iso) => expect(dayOrTime(text)).toBe(iso));

test.each(['01.234.567/0001-89', '01234567000189', '1234567000189'])('%s is one CNPJ', (text) =>
  expect(merchant(text)).toBe('01234567000189'),
);

test('a CNPJ is taken as the API shows it, though it ends in letters', () =>
  expect(merchant('12C556176B6F4E')).toBe('12C556176B6F4E'));

test('a name is no CNPJ', () => expect(() => merchant('Padaria')).toThrow('It must be a CNPJ'));

test('a company that is all letters keeps its dots', () => expect(merchant('ab.cde.fgh')).toBe('AB.CDE.FGH'));

test('an amount is reais as people write them, unless it could be two amounts', () => {
  expect(['1200', '1200,5', ' R$ 1.200,03', '1200.03', '0'].map(amount)).toEqual([
    120_000, 120_050, 120_003, 120_003, 0,
  ]);
  for (const text of ['1.200', '1,200', '1,20.03', '-5', '1e3', '']) expect(() => amount(text), text).toThrow('reais');
});

test('a payment is a day and an amount, and a reversal has a minus', () => {
  expect(['05/03/2027=1.200,03', '2027-03-05 = -R$ 5'].map(payment)).toEqual([
    { day: '2027-03-05', cents: 120_003 },
    { day: '2027-03-05', cents: -500 },
  ]);
  for (const text of ['05/03/2027', '5=05/03/2027', '05/03/2027=1.200', '05/03/2027=-']) {
    expect(() => payment(text), text).toThrow('It must be');
  }
});

test('a month has its year first or last', () => {
  expect(['2027-01', '2027/1', '01/2027', ' 1-2027'].map(month)).toEqual(Array(4).fill('2027-01'));
  for (const text of ['2027-13', '01/27', '2027-01-15']) expect(() => month(text), text).toThrow('a month');
});
