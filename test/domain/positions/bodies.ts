import { contractUpdated, LIFE, ursReconciled } from '../../../domain/senders/samples.ts';

// Short ways to write notifications about the UR `a` of the contract `c`.

export const [NONE, OPEN, UNPAID, PART, CANCELLED, PAID] = [
  undefined,
  'Em aberto',
  'Não liquidada',
  'Liquidada parcialmente',
  'Cancelada',
  'Liquidada',
];

export const urs = (...ids) => ids.map((guid) => ({ guid }));

export const listing = (step, list, fields) => contractUpdated('c', LIFE[step] ?? step, list, fields);

/** Due on Wednesday 10 March 2027, which is day 9. */
export const list = (status, valorGarantido, fields) =>
  listing(2, [{ guid: 'a', status, valorGarantido, dataLiquidacao: '2027-03-10', ...fields }]);

export const third = (status, valorGarantido, fields) =>
  ursReconciled('c', [{ guid: 'a', status, valorGarantido, ...fields }]);

export const paying = (valorLiquidado) => ({ valorLiquidado });

export const report = (status, reais) => ({ contractId: 'c', urId: 'a', status, receivedCents: reais && reais * 100 });
