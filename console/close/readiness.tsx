import { type Patience, waitFor } from '../../client/wait.ts';
import { latestStock } from '../../domain/stock/stock.ts';
import { boundsOf } from '../../domain/values/calendar.ts';
import { LANGUAGES } from '../../domain/values/language.ts';
import { notVoid } from '../../domain/values/lists.ts';
import { warningsOf } from '../../domain/words/sentences.ts';
import { pauseAfter } from '../bank/data.ts';
import { bankMonth } from '../bank/values.tsx';
import { api } from '../data/api.ts';
import { useData } from '../data/use-data.ts';
import { DiscrepancyTable } from '../discrepancies/table.tsx';
import { format, language, otherLanguage, words } from '../language/index.ts';
import { href } from '../navigation/location.ts';
import type { Action, Ending, Input, Receipt } from '../operations/action.ts';
import { ActionButton } from '../operations/buttons.tsx';
import { Download, lazily } from '../parts/download.tsx';
import { Loaded, UnappliedWarnings, Warning } from '../parts/states.tsx';
import { useFirstFew } from '../parts/table.tsx';
import { Fields } from '../parts/values.tsx';
import { tieText } from '../stock/page.tsx';

const FEW = 10;

async function loadStock(month: string) {
  const stocks = notVoid(await api.all('/stocks'));
  if (stocks.length === 0) return undefined;
  const latest = latestStock(stocks.filter(({ day }) => day.startsWith(month)));
  if (!latest) return { tone: 'warn', text: words.workbook.noStock, to: href('stocks') };
  const { stockId, day, differences } = await api.get('/stocks/{id}', { id: latest.stockId });
  const text = `${words.stock.of(format.day(day))}. ${tieText(differences)}`;
  return { tone: differences === 0 ? 'good' : 'warn', text, to: href(`stocks/${stockId}`) };
}

/** What the workbook would warn of, in its words. */
async function loadDoubts(month: string) {
  const [days, discrepancies, stock] = await Promise.all([
    api.list('/bank/days', boundsOf(month)),
    api.list('/discrepancies', { month }),
    loadStock(month),
  ]);
  const { inDoubt, breaks, unchecked } = words.workbook;
  const { BREAK, UNCHECKED } = Object.groupBy(days.items, ({ state }) => state);
  return {
    gaps: days,
    stock,
    ofStock: stock?.tone === 'warn' ? [stock.text] : [],
    discrepancies: discrepancies.items,
    ofBank: [BREAK ? breaks(BREAK.length) : [], UNCHECKED ? unchecked(UNCHECKED.length) : []].flat(),
    ofBook: discrepancies.items.length > 0 ? [inDoubt(discrepancies.items.length)] : [],
  };
}

/** Whether a month that is over is ready to close. It may be closed even if it is not. */
export function Readiness({ month, wasKept }: { month: string; wasKept: boolean | undefined }) {
  const data = useData(['doubts', month], () => loadDoubts(month), { everyMs: ({ gaps }) => pauseAfter(gaps) });
  const [discrepancies, showAll] = useFirstFew('discrepancies', data.value?.discrepancies ?? [], FEW);
  const { value } = data;
  const warnings = value && [...warningsOf(value.gaps, words), ...value.ofBank, ...value.ofStock, ...value.ofBook];
  return (
    <section class="card">
      <header>
        <h2>
          {words.fields.closeId} {wasKept && <span class="badge good">{words.closeStatuses.DONE}</span>}
          {warnings && wasKept === false && (
            <span class={`badge ${warnings.length > 0 ? 'warn' : 'good'}`}>
              {words.closes[warnings.length > 0 ? 'notReady' : 'ready']}
            </span>
          )}
        </h2>
        <Download
          label={words.closes.draft}
          make={async () => (await lazily(import('../../client/close.ts'))).closeMonth(api, month, language)}
        />
        {(warnings || data.error) && (
          <ActionButton action={keep(month, [...(warnings ?? []), wasKept === true && words.closes.keptBefore])} />
        )}
      </header>
      <Loaded data={data}>
        {({ gaps, ofBank, stock, ofBook }) => (
          <>
            {warnings?.length === 0 && <p class="muted">{words.closes.allWell}</p>}
            <UnappliedWarnings unapplied={gaps} />
            {ofBank.map((text) => (
              <Warning key={text} tone="warn" text={text} to={bankMonth(month)} />
            ))}
            {stock && <Warning {...stock} />}
            {ofBook.map((text) => (
              <Warning key={text} tone="warn" text={text} />
            ))}
            {ofBook.length > 0 && (
              <details>
                <summary>{words.closes.theDiscrepancies}</summary>
                <DiscrepancyTable discrepancies={discrepancies} />
                {showAll}
              </details>
            )}
          </>
        )}
      </Loaded>
    </section>
  );
}

function LanguageField() {
  return (
    <label class="control">
      {words.closes.language}
      <select name="language">
        <option value={language}>{words.common.language}</option>
        <option value={LANGUAGES.find((one) => one !== language)}>{otherLanguage.name}</option>
      </select>
    </label>
  );
}

function keep(month: string, warnings: Action['warnings']): Action {
  async function send({ reason, language: chosen }: Input, key: string): Promise<Receipt> {
    const body = { month, language: chosen === 'en' ? 'en' : 'pt', reason: reason || undefined } as const;
    const { closeId } = await api.post('/closes', { body, key });
    const look = () => api.get('/closes/{id}', { id: closeId });
    async function ending(patience: Patience): Promise<Ending> {
      const close = await waitFor(look, ({ status }) => (status === 'PENDING' ? 0 : 'ended'), patience);
      return { state: close?.status === 'DONE' ? 'done' : 'failed' };
    }
    return { ending };
  }

  return {
    wording: words.closes.keep,
    target: <Fields fields={[[words.fields.month, format.longMonth(month)]]} />,
    about: format.longMonth(month),
    needsReason: false,
    warnings,
    fields: () => <LanguageField />,
    requests: [{ send }],
  };
}
