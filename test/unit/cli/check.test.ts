import { expect, test } from 'vitest';
import { diagnose } from '../../../cli/check/diagnose.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { DEFAULT_PROFILE } from '../../../domain/senders/veflow/profile.ts';
import { validateProfile } from '../../../domain/senders/veflow/profile-schema.ts';
import { agendaListed, paymentEvent } from '../../support/samples.ts';

const check = (body, profile = {}, provider = 'veflow') =>
  diagnose(Buffer.from(JSON.stringify(body)), provider, profile);

const type2 = (fields) => ({ ...contractUpdated('c', LIFE[1]), ...fields });
const type3 = (fields) => ({ ...ursReconciled('c'), ...fields });
const settled = ur('u', { status: 'Liquidada' });

const LISTED = { id: 'u', dueDate: '2027-04-15', amountCents: 200_047 };
const SETTLED = { id: 'u', status: 'SETTLED', amountCents: 200_047 };

test.each([
  ['a UR at the root', type3(settled), { urList: '$' }, SETTLED],
  [
    'a UR at the root, with an id of another name',
    type3({ ...settled, guid: undefined, arranjo: undefined, codigoUr: 'u' }),
    { urList: '$', urId: 'codigoUr' },
    SETTLED,
  ],
  ['a single object', type3({ titulo: settled }), { urList: 'titulo' }, SETTLED],
  [
    'a single object with only a status',
    type3({ ur: { guid: 'u', status: 'Liquidada' } }),
    { urList: 'ur' },
    { status: 'SETTLED' },
  ],
  ['a single object beside a null list', type3({ titulos: null, titulo: settled }), { urList: 'titulo' }, SETTLED],
  ['a list under another name', type2({ partes: [{ nome: 'x' }], urs: [ur('u')] }), { urList: 'urs' }, LISTED],
  ['a list beside an empty one', type2({ titulos: [], dados: { urs: [ur('u')] } }), { urList: 'dados.urs' }, LISTED],
  ['a list beside a null one', { ...agendaListed('a', null), urs: [ur('u')] }, { urList: 'urs' }, LISTED],
  ['a list within a list', type3({ lotes: [{ urs: [settled] }] }), { urList: 'lotes.*.urs' }, SETTLED],
  [
    'a contract named in each UR',
    { tipoNotificacao: 3, titulos: [{ ...settled, contrato: { codigo: 'c' } }] },
    { contractId: 'titulos.0.contrato.codigo' },
    SETTLED,
  ],
  [
    'a status of another name',
    ursReconciled('c', [ur('u', { situacao: 'Liquidada' })]),
    { urStatus: 'situacao' },
    SETTLED,
  ],
  [
    'a known label under any name, in only one UR',
    ursReconciled('c', [ur('u', { resultado: 'Liquidada' }), ur('v', { status: 'Liquidada' })]),
    { urStatus: 'resultado' },
    SETTLED,
  ],
  ['a status beside the UR', type3({ status: 'Liquidada', titulos: [ur('u')] }), { urStatus: '$.status' }, SETTLED],
  [
    'statuses that are objects',
    contractUpdated('c', { codigo: 2, descricao: LIFE[1] }, [
      ur('u', { status: { codigo: 4, descricao: 'Liquidada' } }),
    ]),
    { contractStatus: 'contrato.status.descricao', urStatus: 'status.descricao' },
    SETTLED,
  ],
  [
    'a short payment under another name',
    ursReconciled('c', [{ ...settled, valorRecebido: 80.1 }]),
    { urReceived: 'valorRecebido' },
    { amountCents: 200_047, receivedCents: 8010 },
  ],
  [
    'a date beside the URs',
    type2({ dataLiquidacao: '2027-04-15', titulos: [ur('u', { dataLiquidacao: null })] }),
    { urDate: '$.dataLiquidacao' },
    LISTED,
  ],
  [
    'an amount that is an object',
    type2({ titulos: [ur('u', { valorGarantido: { moeda: 'BRL', valor: 2000.47 } })] }),
    { urAmount: 'valorGarantido.valor' },
    LISTED,
  ],
  [
    'every name at once',
    type2({
      recebiveis: [
        {
          codigo: 'u',
          criadoEm: '2027-01-01',
          vencimento: '2027-04-15',
          valor: 2000.47,
          cnpjAdquirente: '01.234.567/0001-89',
          bandeira: 'VCC',
        },
      ],
    }),
    {
      urList: 'recebiveis',
      urId: 'codigo',
      urDate: 'vencimento',
      urAmount: 'valor',
      urAcquirer: 'cnpjAdquirente',
      urScheme: 'bandeira',
    },
    { ...LISTED, acquirer: '01234567000189', scheme: 'VCC' },
  ],
])('%s is a problem until the person has picked from the candidates', (_, body, picks, expected) => {
  const profile = {};
  for (const [entry, path] of Object.entries(picks)) {
    const { problems, candidates } = check(body, profile);
    expect(problems).not.toEqual([]);
    expect(candidates).toContainEqual({ entry, path, samples: expect.any(Array) });
    profile[entry] = [path, ...DEFAULT_PROFILE[entry]];
  }
  const again = check(body, validateProfile(profile));
  expect(again.problems).toEqual([]);
  expect(again.urs[0]).toMatchObject(expected);
});

test("a registry's list gets every field that could serve, with its values, and no choice", () => {
  const titulos = [
    { codigoArranjo: 'VCC', referencia: 'r1', dataLiquidacao: '2027-04-15', prioridade: 1, montante: 250.75 },
    { codigoArranjo: 'MCC', referencia: 'r2', dataLiquidacao: '2027-04-15', prioridade: 1, montante: 80 },
  ];
  const { candidates, urs } = check(type2({ titulos }));
  const offered = (entry) => candidates.flatMap((one) => (one.entry === entry ? [[one.path, ...one.samples]] : []));
  expect(urs).toBeNull();
  expect(offered('urId')).toEqual(
    expect.arrayContaining([
      ['codigoArranjo', 'VCC', 'MCC'],
      ['referencia', 'r1', 'r2'],
    ]),
  );
  expect(offered('urAmount')).toEqual([
    ['prioridade', '1'],
    ['montante', '250.75', '80'],
  ]);
});

test('one run names every unknown label, each once', () => {
  const urs = ['Paga', 'Paga', 7].map((status, index) => ur(`u${index}`, { status }));
  expect(check(contractUpdated('c', 'Ativo', urs)).problems).toEqual([
    expect.stringMatching(/"Ativo".*REGISTERING/),
    expect.stringMatching(/"Paga".*OPEN/),
    expect.stringMatching(/"7".*OPEN/),
  ]);
});

test.each([
  [[25_075, 8000], {}, 1],
  [[25_075, 80.5], {}, 0],
  [[0], {}, 0],
  [[25_000], { amountUnit: 'cents' }, 0],
])('the amounts %j under %j give %i warning that they may be cents', (amounts, profile, count) => {
  const titulos = amounts.map((valorGarantido, index) => ur(`u${index}`, { valorGarantido }));
  expect(check(type2({ titulos }), profile).warnings).toEqual(Array(count).fill(expect.stringContaining('amountUnit')));
});

test.each([
  [type2({ titulos: [ur('u', { dataLiquidacao: '15/04/2027' })] }), 'titulos[0]: dataLiquidacao is "15/04/2027"'],
  [type2({ titulos: [ur('u'), ur('v', { valorGarantido: '1.500' })] }), 'titulos[1]: valorGarantido is "1.500"'],
  [type2({ titulos: [{ guid: 'u', dataLiquidacao: '2027-04-15' }] }), 'valorGarantido is missing'],
  [ursReconciled('c', [ur('u', { status: 'Liquidada parcialmente' })]), 'valorLiquidado or valorPago is missing'],
])('what no entry can mend is still a problem: %#', (body, problem) => {
  expect(check(body)).toMatchObject({ problems: [expect.stringContaining(problem)] });
});

test.each([
  [
    'a type 3 with only what changed',
    ursReconciled('c', [{ guid: 'u', valorLivre: 3, dataAtualizacao: '2027-01-01' }]),
  ],
  [
    "a type 3 with its contract's status",
    { ...ursReconciled('c', [ur('u')]), contrato: { identificador: 'c', status: LIFE[3] } },
  ],
  ['a type 2 with only a status', type2({ partes: [{ nome: 'x' }] })],
  ["a contract's own date and amount", contractUpdated('c', LIFE[1], [], { dataLiquidacao: '2027-04-15', valor: 1 })],
  ["an acquirer's address", type2({ titulos: [ur('u', { endereco: { estado: 'SP' } })] })],
])('%s is no problem', (_, body) => {
  expect(check(body).problems).toEqual([]);
});

test('a number is not taken for a status because the profile has that code', () => {
  const body = type2({ titulos: [ur('u', { tipoValor: 1, prioridade: '1', valorLivre: JSON.rawJSON('1.00') })] });
  expect(check(body, { urStatuses: { 1: 'OPEN' } }).problems).toEqual([]);
});

test('a payment status that would never count as paid is a problem', () => {
  expect(check(paymentEvent('p', 'PAYMENT_UPDATED', 'PAGO'), {}, 'billing_interface').problems).toEqual([
    expect.stringContaining('PAGO is not a payment status that we know'),
  ]);
});
