import { describe, expect, test, vi } from 'vitest';
import { COLLECTIONS } from '../../../domain/positions/address.ts';
import { createReaders } from '../../../domain/senders/readers.ts';
import { contractUpdated, LIFE, ur, ursReconciled } from '../../../domain/senders/samples.ts';
import { readsDifferently } from '../../../domain/senders/veflow/fingerprint.ts';
import { validateProfile } from '../../../domain/senders/veflow/profile-schema.ts';
import { veflow } from '../../../domain/senders/veflow/provider.ts';
import { parseObjectBody } from '../../../domain/values/json.ts';
import { bytesOf } from '../../support/bytes.ts';
import { agendaListed } from '../../support/samples.ts';

const read = (body, profile = {}) =>
  createReaders(validateProfile(profile)).read({ externalProvider: 'veflow' }, parseObjectBody(bytesOf(body)));
const idsOf = (notice) => notice.urs.map(({ id }) => id);

describe('the default profile', () => {
  test.each([
    ['Registrando', 'REGISTERING'],
    ['  AGUARDANDO   LIQUIDACAO ', 'AWAITING_SETTLEMENT'],
    ['EmLiquidação'.normalize('NFD'), 'SETTLING'],
    ['em_liquidacao', 'SETTLING'],
    ['cancelado', 'CANCELLED'],
  ])('reads contract status %s', (label, status) => {
    expect(read(contractUpdated('c', label)).block.status).toBe(status);
  });

  test.each([
    ['Pendente', 'OPEN'],
    ['nao liquidado', 'UNSETTLED'],
    ['Liquidada Parcialmente', 'PARTIALLY_SETTLED'],
    ['LIQUIDADO', 'SETTLED'],
    [null, null],
    ['', null],
  ])('reads UR status %s', (label, status) => {
    expect(read(ursReconciled('c', [ur('a', { status: label })])).urs[0].status).toBe(status);
  });

  test('finds a UR id in each place, in order', () => {
    const urs = [
      ur('7C1F4E52-9B3A-4D68-A0E7-2F5B8C9D1A34', { id: 1 }),
      ur(null, { identificador: 'X' }),
      ur('', { id: 7 }),
      ur(undefined),
    ];
    expect(idsOf(read(ursReconciled('c', urs)))).toEqual([
      '7c1f4e52-9b3a-4d68-a0e7-2f5b8c9d1a34',
      'X',
      '7',
      '12ABC34501DE35_VCC_2027-04-15',
    ]);
  });

  test('keeps a long numeric id whole, and takes the type as text', () => {
    const notice = read('{"tipoNotificacao":"3","contrato":{"identificador":12345678901234567891},"titulos":[]}');
    expect(notice.resource).toEqual({ collection: 'contracts', id: '12345678901234567891' });
  });

  test('leaves the type and the list out of the data, wherever the list is', () => {
    const notice = read({ ...contractUpdated('c', LIFE[0], [], { titulos: [ur('a')] }), extra: null });
    expect(idsOf(notice)).toEqual(['a']);
    expect(JSON.parse(notice.block.data)).toEqual({ contrato: { identificador: 'c', status: LIFE[0] }, extra: null });
  });

  test.each([[null], [[]]])('takes a type 3 whose list is %j as naming no UR', (list) => {
    expect(idsOf(read({ ...ursReconciled('c', list), nota: 'x' }))).toEqual([]);
  });

  test('takes a UR that is listed twice, unchanged, as one', () => {
    expect(idsOf(read(agendaListed('g', [ur('a'), ur('a')])))).toEqual(['a']);
  });

  test.each([
    [{}, 'tipoNotificacao is missing'],
    [{ tipoNotificacao: 9 }, 'tipoNotificacao is "9"'],
    [{ tipoNotificacao: 1 }, 'agenda.identificador or identificador is missing'],
    [contractUpdated({}, LIFE[0]), 'contrato.identificador must be text or a number'],
    [contractUpdated('é'.repeat(257), LIFE[0]), 'contrato.identificador is longer than the limit of 512 bytes'],
    [contractUpdated('\ud800', LIFE[0]), 'half of a Unicode surrogate pair'],
    [contractUpdated('c', null), 'contrato.status is missing'],
    [
      contractUpdated('c', 'constructor'),
      `contrato.status is "constructor", which is not in the profile's contractStatuses`,
    ],
    [contractUpdated('c', LIFE[0], 'none'), 'titulos must be a list of URs'],
    [contractUpdated('c', LIFE[0], [], { nota: 'ç'.repeat(175_000) }), 'over the limit of 350000'],
    [ursReconciled('c'), 'titulos or contrato.titulos or agenda.titulos is missing'],
    [
      { ...ursReconciled('c'), guid: 'a', status: 'Liquidada' },
      'titulos or contrato.titulos or agenda.titulos is missing',
    ],
    [{ ...agendaListed('g'), recebiveis: [ur('a')] }, '"recebiveis" may hold the URs'],
    [
      contractUpdated('c', LIFE[0], undefined, { lotes: [{ itens: [ur('a')] }] }),
      '"contrato.lotes.0.itens" may hold the URs',
    ],
    [contractUpdated('c', LIFE[0], null, { urs: [ur('a')] }), '"contrato.urs" may hold URs'],
    [contractUpdated('c', LIFE[0], [], { urs: [ur('a')] }), '"contrato.urs" may hold URs'],
    [
      { ...contractUpdated('c', LIFE[0], [ur('a')]), outros: [ur('b')] },
      '"outros" may hold URs, and the profile does not',
    ],
    [
      { ...contractUpdated('c', LIFE[0], [ur('a')]), outros: [{ guid: 'b', valorGarantido: 1 }] },
      '"outros" may hold URs',
    ],
    [{ ...ursReconciled('c', [ur('a')]), baixas: [{ guid: 'b', status: 'Liquidada' }] }, '"baixas" may hold URs'],
    [{ ...ursReconciled('c', []), titulo: ur('a') }, '"titulo" may hold URs'],
    [
      contractUpdated('c', LIFE[0], [ur('a')], { titulos: [ur('a', { valorLivre: 1 })] }),
      'titulos[0] and contrato.titulos[0] are different',
    ],
    [{ ...ursReconciled('c'), titulo: ur('a') }, 'is missing, and "titulo" may hold the URs'],
    [{ ...ursReconciled('c'), recebiveis: [ur('a')] }, '"recebiveis" may hold the URs'],
    [{ tipoNotificacao: 3, contrato: { identificador: 'c', urs: [ur('a')] } }, '"contrato.urs" may hold the URs'],
    [ursReconciled('c', [ur('a'), null]), 'titulos[1] must be an object'],
    [ursReconciled('c', [ur('a'), { valorLivre: 1 }]), 'titulos[1] has no id'],
    [ursReconciled('c', [ur('a', { status: 7 })]), 'titulos[0].status is "7"'],
    [
      ursReconciled('c', [ur('a'), ur('a', { valorLivre: 1 })]),
      'titulos[0] and titulos[1] are different URs with the same id "a"',
    ],
    [ursReconciled('c', [ur('a', { nota: 'x'.repeat(150_000) })]), 'over the limit of 150000'],
    [ursReconciled('c', Array(50_001).fill({})), 'titulos has 50001 URs, over the limit of 50000'],
  ])('refuses case %#', (body, message) => {
    expect(() => read(body)).toThrow(message);
    expect(() => veflow({}).describe(parseObjectBody(bytesOf(body)))).not.toThrow();
  });
});

const unreadable = (field, value) => ({ unreadable: `${field} is "${value}"`, field, value });

test.each([
  [{ dataLiquidacao: '2027-03-15T23:30:00-03:00' }, { dueDate: '2027-03-15' }],
  [{ dataLiquidacao: '2199-12-31' }, { dueDate: '2199-12-31' }],
  ...['2027-02-30', '0001-01-01T00:00:00', '1999-12-31', '2200-01-01'].map((date) => [
    { dataLiquidacao: date },
    { dueDate: unreadable('dataLiquidacao', date) },
  ]),
  [{ dataLiquidacao: ' ', valorGarantido: null }, {}],
  [
    { valorGarantido: { valor: 1 } },
    {
      amountCents: {
        unreadable: 'valorGarantido is a list or an object',
        field: 'valorGarantido',
        value: '{"valor":1}',
      },
    },
  ],
  [{ valorGarantido: '1.500' }, { amountCents: unreadable('valorGarantido', '1.500') }],
  [{ valorGarantido: 'x'.repeat(99) }, { amountCents: unreadable('valorGarantido', `${'x'.repeat(60)}…`) }],
  [{ valorLiquidado: -500 }, { receivedCents: unreadable('valorLiquidado', '-500') }],
  [
    { valorGarantido: 0, valorLiquidado: 0 },
    { amountCents: 0, receivedCents: 0 },
  ],
  [{ valorLiquidado: null, valorPago: '12.3' }, { receivedCents: 1230 }],
  [{ dataPagamento: '2027-03-31' }, { paidOn: '2027-03-31' }],
  [{ dataPagamento: '2027-04-01T01:30:00Z' }, { paidOn: '2027-03-31' }],
  [{ dataPagamento: '2027-04-01T00:00:30Z' }, { paidOn: '2027-03-31' }],
  [{ dataLiquidacaoEfetiva: '2027-04-01T00:00:00.000Z' }, { paidOn: '2027-04-01' }],
  [{ dataPagamento: '1970-01-01' }, { paidOn: unreadable('dataPagamento', '1970-01-01') }],
  [{ credenciadora: { cnpj: '12.abc.345/01de-35' } }, { acquirer: '12ABC34501DE35' }],
  [
    { credenciadora: { cnpj: 1234567000189, razaoSocial: ' Cartões ' } },
    { acquirer: '01234567000189', acquirerName: 'Cartões' },
  ],
  [{ credenciadora: { cnpj: JSON.rawJSON('1.234567000189E12') } }, { acquirer: '01234567000189' }],
  ...[' vcc', 'VCC.', 'ＶＣＣ'].map((sigla) => [{ arranjo: { sigla } }, { scheme: 'VCC' }]),
])('a UR with %j has the terms %j', (fields, terms) => {
  expect(read(ursReconciled('c', [{ guid: 'a', ...fields }])).urs[0].terms).toStrictEqual(terms);
});

test.each([
  ['01234567000195', 'VCC', '2027-04-15'],
  ['01.234.567/0001-95', 'vcc ', '2027-04-15T00:00:00'],
  [1234567000195, 'Vcc', ' 2027-04-15'],
])('a composite id is the same from %j, %j and %j', (cnpj, sigla, dataLiquidacao) => {
  const urs = [{ credenciadora: { cnpj }, arranjo: { sigla }, dataLiquidacao }];
  expect(idsOf(read(ursReconciled('c', urs)))).toEqual(['01234567000195_VCC_2027-04-15']);
});

describe('the merchant', () => {
  const cnpj = '01234567000195';

  test.each([
    [{ cedente: { cnpj: '01.234.567/0001-95', nome: 'Padaria' } }, {}, { cnpj, name: 'Padaria' }],
    [{ cedente: { cnpj }, estabelecimento: { cnpj: '9', nome: 'Outra' } }, {}, { cnpj, name: null }],
    [
      { loja: { documento: 1234567000195, razaoSocial: 'Padaria' } },
      { merchant: ['contrato.loja.documento'] },
      { cnpj, name: 'Padaria' },
    ],
    [
      { cnpj, nome: 'Contrato 7', fantasia: 'Padaria' },
      { merchantName: ['contrato.fantasia'] },
      { cnpj, name: 'Padaria' },
    ],
    [{ cedente: { cnpj: {} } }, {}, undefined],
    [{}, {}, undefined],
  ])('of a contract with %j, under %j, is %j', (fields, profile, merchant) => {
    expect(read(contractUpdated('c', LIFE[0], [], fields), profile).merchant).toEqual(merchant);
  });

  test('is read from a type 2 only', () => {
    const bodies = [agendaListed('g', []), contractUpdated('c', LIFE[0]), ursReconciled('c', [])];
    expect(bodies.map((body) => read({ ...body, cnpj }).merchant?.cnpj)).toEqual([undefined, cnpj, undefined]);
  });
});

describe('several lists', () => {
  const nested = { urList: ['titulos', 'garantias.*.titulos'] };

  test('are all read where the profile reaches them', () => {
    expect(idsOf(read(contractUpdated('c', LIFE[0], [ur('a')], { titulos: [ur('a'), ur('b')] })))).toEqual(['a', 'b']);
  });

  test('are reached through *, and what is around them stays in the data', () => {
    const guarantee = { id: 1, valorGarantido: 5 };
    const garantias = [{ ...guarantee, titulos: [ur('b'), ur('c')] }, { titulos: null }, { titulos: [ur('d')] }];
    const notice = read({ ...contractUpdated('c', LIFE[0], [ur('a')]), garantias }, nested);
    expect(idsOf(notice)).toEqual(['a', 'b', 'c', 'd']);
    expect(JSON.parse(notice.block.data).garantias).toEqual([guarantee, {}, {}]);
    expect(idsOf(read({ ...ursReconciled('c'), garantias: [] }, nested))).toEqual([]);
  });

  test.each([
    [{ garantias: [{ titulos: [ur('a')], antigos: [ur('b')] }] }, nested, 'garantias.0.antigos'],
    [{ lotes: [{ urs: [ur('a')] }, { urs: [ur('b')] }] }, { urList: ['lotes.0.urs'] }, 'lotes.1.urs'],
    [{ id: 'n1', recebiveis: [ur('a')] }, { urList: ['$'] }, 'recebiveis'],
  ])('fail if one is out of reach: %#', (fields, profile, path) => {
    expect(() => read({ ...ursReconciled('c'), ...fields }, profile)).toThrow(`"${path}" may hold URs`);
  });

  test('can be ignored', () => {
    const body = {
      ...contractUpdated('c', LIFE[0], [ur('a')], { titulos: [ur('b')] }),
      lotes: [{ antigos: [ur('c')] }],
    };
    expect(idsOf(read(body, { ignoredLists: ['contrato.titulos', 'lotes.*.antigos'] }))).toEqual(['a']);
  });

  test("are not seen in a UR's own payments, or in a contract's history", () => {
    const urs = [ur('a', { pagamentos: [{ dataLiquidacao: '2027-04-15' }] })];
    expect(idsOf(read(contractUpdated('c', LIFE[3], urs, { historico: [{ id: 1, status: LIFE[3] }] })))).toEqual(['a']);
  });
});

test.each([
  [{ amountUnit: 'cents' }, ['contracts', 'agendas']],
  [{ ignoredLists: ['a'] }, ['contracts', 'agendas']],
  [{ urAcquirerName: ['a'] }, ['contracts', 'agendas']],
  [{ urPaidOn: ['a'] }, ['contracts']],
  [{ merchant: ['a'] }, ['contracts']],
  [{ merchantName: ['a'] }, ['contracts']],
  [{ amountUnit: 'reais' }, []],
])('%j changes the reading of %j', (profile, collections) => {
  const differs = (name) =>
    readsDifferently(createReaders().fingerprintOf(name), createReaders(profile).fingerprintOf(name));
  expect(COLLECTIONS.filter(differs)).toEqual(collections);
});

test('a long UR is read once, however many short copies of it follow', () => {
  const copies = ',{"guid":"a","v":1}'.repeat(20_000);
  const body = `{"tipoNotificacao":3,"contrato":{"identificador":"c"},"titulos":[{"guid":"a","v":1.${'0'.repeat(149_000)}}${copies}]}`;
  const parse = vi.spyOn(JSON, 'parse');
  expect(idsOf(read(body))).toEqual(['a']);
  expect(parse).toHaveBeenCalledTimes(1);
  parse.mockRestore();
});

describe('an override', () => {
  const shapes = {
    contractId: ['contrato.identificador', 'titulos.0.contrato'],
    urList: ['titulos', 'titulo', '$'],
    urStatus: ['status', '$.evento'],
    urDate: ['$.datas.0'],
  };

  test('reads one UR, a UR at the root of a type 3, and fields outside a UR', () => {
    const outside = { ...ursReconciled('c'), evento: 'Liquidada', datas: ['2027-05-03'] };
    for (const body of [
      { ...outside, titulo: { guid: 'a' } },
      { ...outside, titulos: null, guid: 'a' },
    ]) {
      expect(read(body, shapes).urs).toMatchObject([{ id: 'a', status: 'SETTLED', terms: { dueDate: '2027-05-03' } }]);
    }
    expect(read({ ...contractUpdated('c', LIFE[0]), guid: 'a' }, shapes).urs).toEqual([]);
    expect(() => read(outside, shapes)).toThrow("titulos or titulo or a UR's id in the notification itself is missing");
  });

  test("does not file one contract's URs under another", () => {
    const titulos = [ur('a', { contrato: 'c' }), ur('b', { contrato: 'd' })];
    expect(() => read({ tipoNotificacao: 3, titulos }, shapes)).toThrow(
      'titulos.0.contrato and titulos.1.contrato differ',
    );
  });

  test('reads amounts in cents', () => {
    const urs = [ur('a', { valorGarantido: 25_075, valorLiquidado: 250.75 })];
    expect(read(ursReconciled('c', urs), { amountUnit: 'cents' }).urs[0].terms).toMatchObject({
      amountCents: 25_075,
      receivedCents: unreadable('valorLiquidado', '250.75'),
    });
  });

  test('refuses a time of change that would outrank every other for good', () => {
    const body = { ...contractUpdated('c', LIFE[0]), quando: '9999-12-31' };
    expect(() => read(body, { changedAt: ['quando'] })).toThrow('quando is "9999-12-31"');
  });

  test('adds codes, replaces paths and names a time of change', () => {
    const profile = {
      contractId: ['codigo'],
      contractStatuses: { 4: 'SETTLED' },
      changedAt: ['quando'],
      lists: 'changes',
    };
    const notice = read(
      { ...contractUpdated('c', 4, [ur('a')]), codigo: 'k', quando: '2027-01-05T10:00:00Z' },
      profile,
    );
    expect(notice).toMatchObject({
      resource: { id: 'k' },
      block: { status: 'SETTLED' },
      isCompleteList: false,
      changedAt: Date.UTC(2027, 0, 5, 10),
    });
    expect(read({ ...contractUpdated('c', LIFE[0]), codigo: 'k' }, profile)).toMatchObject({
      block: { status: 'REGISTERING' },
      changedAt: undefined,
    });
  });

  test.each([
    [{ contractIds: ['a'] }, 'contractIds'],
    [{ urAmount: ['partes.*.valor'] }, 'only urList and ignoredLists take a *'],
    [{ amountUnit: 'centavos' }, '"cents"'],
    [{ contractId: 'a' }, 'contractId: expected a list of paths'],
    [{ contractStatuses: { 1: 'PAID' } }, '"REGISTERING"'],
    [{ urStatuses: { Paga: 'SETTLED', PAGA: 'OPEN' } }, 'Paga and PAGA are the same label'],
    [{ urList: ['a'.repeat(3000)] }, 'takes more than 2500 bytes'],
  ])('is refused in case %#', (profile, message) => {
    expect(() => validateProfile(profile)).toThrow(message);
  });
});
