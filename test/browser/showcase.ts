import { hash } from 'node:crypto';
import { closeMonth } from '../../client/close.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../domain/senders/samples.ts';
import { addBankingDays, addDays, boundsOf, dayInSaoPaulo, dueDayOf } from '../../domain/values/calendar.ts';
import { statementOf } from '../../tools/demo/statement.ts';
import { bytesOf } from '../support/bytes.ts';
import { seeded } from '../support/random.ts';
import { agendaListed, paymentEvent } from '../support/samples.ts';

// Made-up data with something on every page. Each function gives the places that show it, by name.

/** Every step back is late, so that one can be made without waiting. */
export const PROPS = { veflowProfile: { lateAfterSeconds: 0 } };

const ACQUIRERS = [
  { cnpj: '12ABC34501DE35', nome: 'Adquirente Exemplo S.A.' },
  { cnpj: '01234567000189', nome: 'Maquininha Modelo Instituição de Pagamento S.A.' },
  { cnpj: '98765432000110', nome: 'Cartões Amostra Ltda.' },
];
const MERCHANTS = [
  { cnpj: '11222333000181', nome: 'Padaria Exemplo Ltda.' },
  { cnpj: '44555666000172', nome: 'Farmácia Modelo S.A.' },
  { cnpj: '77888999000163', nome: 'Mercado Amostra Comércio de Alimentos Ltda.' },
];
const SCHEMES = ['VCC', 'VCC', 'MCC', 'MCC', 'ECC', 'ACC'];

const random = seeded(1);
const id = () => hash('md5', String(random.next())).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
const today = dayInSaoPaulo(Date.now());
const lastMonth = addDays(`${today.slice(0, 7)}-01`, -1).slice(0, 7);

const ursFrom = (firstDay, count) =>
  Array.from({ length: count }, (_, index) =>
    ur(id(), {
      credenciadora: random.pick(ACQUIRERS),
      arranjo: { sigla: random.pick(SCHEMES) },
      dataLiquidacao: addDays(today, firstDay + 7 * index),
      status: 'Em aberto',
      valorLivre: random.below(900_000) / 100,
      valorGarantido: (800_000 + random.below(4_000_000)) / 100,
    }),
  );

function reconciliationOf({ guid, dataLiquidacao, valorGarantido }) {
  const part = (share) => Math.round(valorGarantido * share * 100) / 100;
  const paid = { guid, status: 'Liquidada', dataPagamento: dueDayOf(dataLiquidacao) };
  if (dataLiquidacao > addDays(today, -45) && random.chance(0.25))
    return { ...paid, status: 'Liquidada parcialmente', valorLiquidado: part(0.3) };
  return { ...paid, ...(random.chance(0.12) && { valorLiquidado: part(0.7) }) };
}

export async function fillShowcase(local) {
  const importOn = async (on, body) =>
    local.ended(
      (await local.api.post('/imports/{provider}', { provider: 'veflow', on, body: bytesOf(body), key: id() }))
        .webhookId,
    );
  const contracts = [-200, -170, -130, -95, -60, -40].map((firstDay) => ({
    id: id(),
    firstDay,
    urs: ursFrom(firstDay, 40),
  }));
  for (const [index, { id, firstDay, urs }] of contracts.entries()) {
    const due = urs.filter(({ dataLiquidacao }) => dueDayOf(dataLiquidacao) < today);
    const fields = { cedente: MERCHANTS[index % MERCHANTS.length], valorTotal: 950_000 };
    await importOn(addDays(today, firstDay - 5), contractUpdated(id, LIFE[1], urs, fields));
    const revised = [...urs.slice(0, -2), { ...urs.at(-2), valorGarantido: 7000 }];
    await importOn(addDays(today, Math.max(firstDay, -50)), contractUpdated(id, LIFE[2], revised, fields));
    await local.deliver(ursReconciled(id, due.slice(0, index === 5 ? -2 : undefined).map(reconciliationOf)));
  }
  const last = contracts.at(-1);
  await local.deliver(ursReconciled(last.id, [{ guid: last.urs[0].guid, status: 'Não liquidada' }]));

  const [agenda, offered] = [id(), ursFrom(-8, 8)];
  await local.deliver(agendaListed(agenda, offered));
  await local.deliver(agendaListed(agenda, offered.slice(1)));
  const life = { PAYMENT_CREATED: 'PENDING', PAYMENT_RECEIVED: 'RECEIVED', PAYMENT_REFUNDED: 'REFUNDED' };
  for (const [name, status] of Object.entries(life)) {
    const { event, payment } = paymentEvent('pay_71d0c3e9', name, status);
    const refunds = status === 'REFUNDED' ? [{ value: 114.9, status: 'DONE' }] : null;
    const terms = { dueDate: today, billingType: 'PIX', discount: { value: 10, type: 'PERCENTAGE' }, refunds };
    await local.deliver({ event, payment: { ...payment, ...terms } }, { provider: 'billing_interface' });
  }

  const [missed] = (await local.api.list('/discrepancies', { kind: 'MISSED' })).items;
  await local.api.post('/discrepancies/{id}/dismiss', { id: missed.id, body: { reason: 'Pago por transferência' } });
  return {
    ...Object.fromEntries(['book', 'contracts', 'agendas', 'payments', 'discrepancies'].map((name) => [name, name])),
    'past-book': `book?today=${lastMonth}-15`,
    journal: `journal?from=${lastMonth}-20&to=${lastMonth}-28`,
    urs: 'urs?countsIn=overdueCents',
    contract: `contracts/${last.id}`,
    ur: `contracts/${last.id}/urs/${last.urs[0].guid}`,
    discrepancy: `discrepancies/${missed.id}`,
    agenda: `agendas/${agenda}`,
    payment: 'payments/pay_71d0c3e9',
    search: 'search?q=nothing',
  };
}

/** Last month's statement, which lacks one payment, has another a day late, and has a part payment that the book lacks. */
export async function fillBank({ api, ended }) {
  const { items } = await api.list('/journal', { ...boundsOf(lastMonth), movement: 'receivedCents' });
  const credits = items.map(({ day, receivedCents, acquirer }) => ({
    day,
    cents: receivedCents,
    description: `TED RECEBIDA ${acquirer} LIQUIDACAO DE RECEBIVEIS`,
  }));
  const days = [...new Set(credits.map(({ day }) => day))].sort();
  const [lacking, late, explained] = [0, 1, 3].map((place) => credits.find(({ day }) => day === days[place]));
  const same = credits.filter((credit) => ![lacking, late, explained].includes(credit));
  const unknown = { day: days[4], cents: 150_000, description: 'PIX RECEBIDO' };
  const differing = [
    { ...late, day: addBankingDays(late.day, 1) },
    { ...explained, cents: explained.cents - 350 },
    unknown,
  ];
  const statement = Buffer.from(statementOf(lastMonth, [...same, ...differing]));
  await api.post('/statements', { to: `${lastMonth}-25`, body: statement });
  await api.post('/bank/assignments', {
    body: { contains: 'RESGATE', acquirer: null, reason: 'Recursos do próprio fundo' },
  });
  const short = (await api.list('/bank/breaks')).items.find(
    ({ bankCents, bookCents }) => bookCents - bankCents === 350,
  );
  await api.post('/bank/breaks/{id}/explain', {
    id: short.breakId,
    body: { reason: 'Tarifa de TED descontada pela credenciadora' },
  });

  await closeMonth(api, lastMonth, 'pt', { reason: 'Enviado ao administrador' });
  const ur = { collection: 'contracts', id: items.at(-1).contractId, urId: items.at(-1).urId };
  await ended(
    (
      await api.post('/contracts/{id}/urs/{urId}/report', {
        id: ur.id,
        urId: ur.urId,
        body: { status: 'UNSETTLED', payments: [], reason: 'Estornado pelo banco' },
      })
    ).webhookId,
  );
  const places = { bank: 'bank', 'bank-more': `bank/${unknown.day}`, 'bank-less': `bank/${lacking.day}` };
  return { statement, places: { ...places, month: `months/${lastMonth}`, closes: 'closes' } };
}

export async function fillTrouble(local) {
  for (let count = 0; count < 3; count++) await local.deliver(contractUpdated(id(), 'Em disputa', ursFrom(0, 1)));
  const [key, whole] = [id(), JSON.stringify(contractUpdated(id(), LIFE[1], ursFrom(9, 1)))];
  const { webhookId } = await local.deliver(whole.slice(0, 120), { key });
  await local.deliver(whole, { key });
  await local.api.post('/webhooks/{webhookId}/dismiss', {
    webhookId,
    body: { reason: 'Corpo truncado, aguardando reenvio' },
  });
  await local.api.post('/webhooks/{webhookId}/replay', { webhookId, body: {} });
  await local.ended(webhookId);
  return { webhooks: 'webhooks', webhook: `webhooks/${webhookId}`, failures: 'failures' };
}
