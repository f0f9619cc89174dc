// The largest stock, beside a book of 100,000 URs that are all still owed but the first, on the local runtime.
import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import { addDays, dayInSaoPaulo } from '../../domain/values/calendar.ts';
import { reais } from '../../domain/values/shown.ts';
import { SIZES } from '../../lib/bundled-function.ts';
import { fillBook } from '../support/large-book.ts';
import { startLocal } from '../support/local-runtime.ts';
import { heading, medianSeconds, report } from './figures.ts';

const today = dayInSaoPaulo(Date.now());
const dayFirst = (day) => day.split('-').reverse().join('/');
const rows = [];

function onContract({ merchant, urs }) {
  for (const { acquirer, steps } of urs) {
    const { amountCents, dueDate } = steps.at(-1);
    const row = {
      NOME_CEDENTE: merchant.nome,
      DOC_CEDENTE: merchant.cnpj,
      NOME_SACADO: acquirer.nome,
      DOC_SACADO: acquirer.cnpj,
      SEU_NUMERO: 7_000_000 + rows.length,
      VALOR_NOMINAL: reais(amountCents),
      VALOR_PRESENTE: reais(Math.round(amountCents * 0.99)),
      VALOR_AQUISICAO: reais(Math.round(amountCents * 0.97)),
      VALOR_PDD: '0,00',
      DATA_REFERENCIA: dayFirst(addDays(today, -1)),
      DATA_VENCIMENTO_ORIGINAL: dayFirst(dueDate),
      DATA_VENCIMENTO_AJUSTADA: dayFirst(dueDate),
      ...Object.fromEntries(Array.from({ length: 18 }, (_, number) => [`OUTRA_${number}`, `Cartão ${number}`])),
    };
    if (rows.length === 0) rows.push(Object.keys(row).join(';'));
    rows.push(Object.values(row).join(';'));
  }
}

const local = await startLocal();
const { api, aws, settings } = local;
try {
  const book = { contracts: 1000, today, chunksOnly: true, missed: 1e9, onContract };
  const truth = await fillBook(aws, settings.TABLE_NAME, book);
  const csv = Buffer.from(rows.join('\r\n'));
  const body = gzipSync(csv);

  const started = performance.now();
  const stock = await api.post('/stocks', { body });
  const upload = (performance.now() - started) / 1000;
  assert.deepEqual([stock.rows, stock.nominalCents], [100_000, truth.outstandingCents + truth.receivedCents]);

  const { memoryMb, timeoutSeconds } = SIZES.operator;
  const peak = local.functions.operator.peakMemoryMb();
  heading(
    `A stock of 100,000 rows: ${(csv.length / 1e6).toFixed(0)} MB, and ${(body.length / 1e6).toFixed(1)} gzipped`,
  );
  report('Taken in', `${upload.toFixed(1)} s`, `under ${timeoutSeconds}`, upload < timeoutSeconds);
  report('Peak memory of the operator function', `${peak.toFixed(0)} MB`, `under ${memoryMb}`, peak < memoryMb);

  const differences = () => api.list('/stocks/{id}/differences', { id: stock.stockId });
  assert.equal((await differences()).items.length, 1);
  const seconds = await medianSeconds({ differences, totals: () => api.get('/book', { groupBy: 'acquirer' }) }, 5);
  const against = `${seconds.differences.toFixed(2)} s against ${seconds.totals.toFixed(2)} s`;
  report('Its differences, and the totals by acquirer', against, '3 times', seconds.differences <= 3 * seconds.totals);
} finally {
  await local.stop();
}
