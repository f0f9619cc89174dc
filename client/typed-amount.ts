import { urCentsOf } from '../domain/values/money.ts';

/** As the console itself writes it in English. */
const AMERICAN = /^\d{1,3}(,\d{3})+\.\d{1,2}$/;

/** Reais as a person types or pastes them, in cents. `1.500` could be either of two amounts, and is not read. */
export function typedCents(text: string): number | undefined {
  const bare = text.replace(/^\s*R\$|\s/gi, '');
  if (!/^\d[\d.,]*$/.test(bare) || /[.,]\d{3,}$/.test(bare)) return undefined;
  return urCentsOf(AMERICAN.test(bare) ? bare.replaceAll(',', '') : bare, 'reais');
}

/** The same, where a minus may come first. */
export function signedCents(text: string): number | undefined {
  const unsigned = text.replace(/^\s*(R\$\s*)?[-−]/i, '');
  const cents = typedCents(unsigned);
  return cents && unsigned !== text ? -cents : cents;
}
