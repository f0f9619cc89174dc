import { expect, test } from 'vitest';
import { readOpeningFile, summaryOf } from '../../../domain/opening/file.ts';

/** A UR of 1,00 that is open, and one of 10,00 with these cells too. */
async function read(headings, cells) {
  const rows = [
    `Contrato;UR;Vencimento;Valor;${headings}`,
    'c;a;15/10/2025;1,00;',
    `c;b;15/10/2025;10,00;${cells}`,
    '',
  ];
  return summaryOf(await readOpeningFile(Buffer.from(rows.join('\n')), '2025-10-31'));
}

test.each([
  ['Situação', 'A VENCER', 1100],
  ['Situação', 'Vencido', 1100],
  ['Status', 'Não liquidada', 1100],
  ['Status', 'Aguardando liquidação', 1100],
  ['Situação', 'Paga', 100],
  ['Situação', 'Recomprado', 100],
  ['Standing', 'Paid', 100],
  ['Situação;Status', 'Liquidada;Código 7', 100],
  ['removed', 'false', 1100],
  ['removed', 'true', 100],
  ['Status;Valor liquidado', 'Liquidada parcialmente;4,00', 700],
  ['Status;Recebido', 'Liquidada parcialmente;', 1100],
])('under %s, %s leaves %i owed', async (headings, cells, owedCents) => {
  expect(await read(headings, cells)).toMatchObject({ owedCents });
});

test.each([
  ['Situação', 'Liquidada com atraso', 'UNKNOWN_STANDING'],
  ['Status', 'L', 'UNKNOWN_STANDING'],
  ['removed', 'x', 'UNKNOWN_STANDING'],
  ['Status;Já pago', 'Liquidada parcialmente;4,00', 'MISSING_COLUMN'],
])('under %s, %s is refused, and does not pass for money that is owed', async (headings, cells, code) => {
  await expect(read(headings, cells)).rejects.toMatchObject({ faults: [{ code }] });
});

test('the URs that have ended are named by contract, but for those that are open too or have no id', async () => {
  const rows = ['c;z;Paga', 'c;b;Liberada', 'c;z;Paga', 'c;a;Paga', 'c;a;', 'c;;Paga', ';x;Paga', 'd;a;Paga', 'e;a;'];
  const file = ['Vencimento;Valor;Contrato;UR;Situação', ...rows.map((row) => `15/10/2025;1,00;${row}`), ''];
  const { openings } = await readOpeningFile(Buffer.from(file.join('\n')), '2025-10-31');

  const [on, urs] = ['2025-10-31', [{ id: 'a', dueDate: '2025-10-15', amountCents: 100 }]];
  expect(openings).toEqual([
    { contractId: 'c', on, urs, ended: ['b', 'z'] },
    { contractId: 'e', on, urs },
    { contractId: 'd', on, urs: [], ended: ['a'] },
  ]);
});
