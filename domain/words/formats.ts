/** Numbers, dates and times as one locale writes them. Times are São Paulo's, wherever the browser is. */
function formatsFor(locale: string, dateStyle: Intl.DateTimeFormatOptions) {
  const currency = { style: 'currency', currency: 'BRL' } as const;
  const exact = new Intl.NumberFormat(locale, currency);
  const signed = new Intl.NumberFormat(locale, { ...currency, signDisplay: 'exceptZero' });
  const rough = new Intl.NumberFormat(locale, { ...currency, notation: 'compact', maximumSignificantDigits: 3 });
  const plain = new Intl.NumberFormat(locale, { maximumFractionDigits: 10 });
  const percent = new Intl.NumberFormat(locale, { style: 'percent', minimumFractionDigits: 1 });
  const calendar = (options: Intl.DateTimeFormatOptions) => {
    const { format } = new Intl.DateTimeFormat(locale, { ...options, timeZone: 'UTC' });
    return (date: string) => format(new Date(date));
  };
  const clock = (options: Intl.DateTimeFormatOptions) => {
    const hours = { hour: '2-digit', minute: '2-digit', second: '2-digit' } as const;
    const { format } = new Intl.DateTimeFormat(locale, { ...options, ...hours, timeZone: 'America/Sao_Paulo' });
    return (instant: string | number) => format(new Date(instant)).replace(',', '');
  };
  // Intl formats decimal text exactly, where cents / 100 would be a float.
  const decimal = (cents: number) => `${cents}e-2` as Intl.StringNumericLiteral;

  return {
    locale,
    money: (cents: number) => exact.format(decimal(cents)),
    signedMoney: (cents: number) => signed.format(decimal(cents)),
    roughMoney: (cents: number) => rough.format(decimal(cents)),
    number: (value: number) => plain.format(value),
    share: (fraction: number) => percent.format(fraction),
    counted: (count: number, one: string, many = `${one}s`) => `${plain.format(count)} ${count === 1 ? one : many}`,
    day: calendar(dateStyle),
    shortDay: calendar({ ...dateStyle, year: undefined }),
    month: calendar({ ...dateStyle, day: undefined }),
    longMonth: calendar({ month: 'long', year: 'numeric' }),
    time: clock(dateStyle),
    timeOfDay: clock({}),
  };
}

export const en = formatsFor('en-GB', { day: 'numeric', month: 'short', year: 'numeric' });
export const pt = formatsFor('pt-BR', { day: '2-digit', month: '2-digit', year: 'numeric' });

/** Anything but fourteen characters is left as it is. */
export function punctuatedCnpj(bare: string): string {
  return bare.replace(/^(\w{2})(\w{3})(\w{3})(\w{4})(\w{2})$/, '$1.$2.$3/$4-$5');
}

/** Such as `11.222.333`. A whole CNPJ is left as it is. */
export const dottedCompany = (bare: string): string => bare.replace(/^(\w{2})(\w{3})(\w{3})$/, '$1.$2.$3');

/** `en`, `pt`, or the command line's own. */
export interface Formats {
  money(cents: number): string;
  day(day: string): string;
}
