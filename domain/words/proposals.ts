import type { ProposalView } from '../bank/api.ts';
import type { Formats } from './formats.ts';
import type { Words } from './words.ts';

/** Such as "Settle 3 URs (VCC) of Padaria Ltda. due on 15 Mar 2027 with R$222.00 paid on 15 Mar 2027." */
export function proposalText({ kind, payments, reports }: ProposalView, day: string, words: Words, format: Formats) {
  function shared(field: (payment: ProposalView['payments'][number]) => string | null) {
    const values = new Set(payments.map(field));
    return values.size === 1 ? [...values][0] : null;
  }
  const scheme = shared((one) => one.scheme);
  const merchant = shared((one) => one.merchantName ?? one.merchant);
  const dueDay = shared((one) => one.dueDay);
  const urs = [
    words.proposalParts.urs(reports.length),
    scheme && `(${scheme})`,
    merchant && words.proposalParts.merchant(merchant),
    dueDay && words.proposalParts.due(format.day(dueDay)),
  ];
  const daysNow = [...new Set(payments.flatMap((one) => one.day ?? []))].sort();
  return words.proposalKinds[kind]({
    money: format.money(payments.reduce((sum, { cents }) => sum + cents, 0)),
    urs: urs.filter(Boolean).join(' '),
    day: format.day(day),
    from: daysNow.map((one) => format.day(one)).join(', '),
  });
}
