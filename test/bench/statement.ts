/**
 * A CSV of exactly `count` lines that sum to some true payments, which are split to make up the number. Ten more
 * credits, a day apart, are no UR's.
 */
export function statementOf(payments, count) {
  const strays = [...new Set(payments.map(({ day }) => day))]
    .slice(0, 10)
    .map((day) => ({ ...payments[0], day, cents: 7 }));
  const room = count - strays.length;
  const lines = payments.flatMap((payment, index) => {
    const parts = Math.floor(room / payments.length) + Number(index < room % payments.length);
    const part = Math.floor(payment.cents / parts);
    return Array.from({ length: parts }, (_, number) => ({
      ...payment,
      cents: number > 0 ? part : payment.cents - (parts - 1) * part,
    }));
  });
  const rows = [...lines, ...strays].map(
    ({ day, cents, acquirer }, number) => `${day};TED ${acquirer} DOC ${number};${(cents / 100).toFixed(2)}`,
  );
  return Buffer.from(['Data;Histórico;Valor', ...rows].join('\n'));
}
