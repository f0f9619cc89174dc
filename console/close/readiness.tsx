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
import { Download } from '../parts/download.tsx';
import { Loaded, UnappliedWarnings, Warning } from '../parts/states.tsx';
import { useFirstFew } from '../parts/table.tsx';
import { Fields } from '../parts/values.tsx';
import { tieText } from '../stock/page.tsx';
import { closeClient } from './kept.tsx';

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
  const [days, { items: discrepancies }, stock] = await Promise.all([
    api.list('/bank/days', boundsOf(month)),
    api.list('/discrepancies', { month }),
    loadStock(month),
  ]);
  const { inDoubt, breaks, unchecked } = words.workbook;
  const { BREAK, UNCHECKED } = Object.groupBy(days.items, ({ state }) => state);
  const notices = [
    BREAK && { tone: 'warn', text: breaks(BREAK.length), to: bankMonth(month) },
    UNCHECKED && { tone: 'warn', text: unchecked(UNCHECKED.length), to: bankMonth(month) },
    stock,
    discrepancies[0] && { tone: 'warn', text: inDoubt(discrepancies.length) },
  ].filter((notice) => notice !== undefined);
  const warnings = [...warningsOf(days, words), ...notices.flatMap(({ tone, text }) => (tone === 'warn' ? text : []))];
  return { gaps: days, discrepancies, notices, warnings };
}

/** Whether a month that is over is ready to close. It may be closed even if it is not. */
export function Readiness({ month, wasKept }: { month: string; wasKept: boolean | undefined }) {
  const data = useData(['doubts', month], () => loadDoubts(month), { everyMs: ({ gaps }) => pauseAfter(gaps) });
  const { discrepancies = [], warnings = [] } = data.value ?? {};
  const [shown, showAll] = useFirstFew('discrepancies', discrepancies, FEW);
  const [tone, verdict] = warnings.length > 0 ? ['warn', words.closes.notReady] : ['good', words.closes.ready];
  const draft = async () => (await closeClient()).closeMonth(api, month, language);
  const action = keep(month, [...warnings, wasKept === true && words.closes.keptBefore]);
  return (
    <section class="card">
      <header>
        <h2>
          {words.fields.closeId} {wasKept && <span class="badge good">{words.closeStatuses.DONE}</span>}
          {data.value && wasKept === false && <span class={`badge ${tone}`}>{verdict}</span>}
        </h2>
        <Download label={words.closes.draft} make={draft} />
        {(data.value || data.error) && <ActionButton action={action} />}
      </header>
      <Loaded data={data}>
        {({ gaps, notices }) => (
          <>
            {warnings.length === 0 && <p class="muted">{words.closes.allWell}</p>}
            <UnappliedWarnings unapplied={gaps} />
            {notices.map((notice) => (
              <Warning key={notice.text} {...notice} />
            ))}
            {shown.length > 0 && (
              <details>
                <summary>{words.closes.theDiscrepancies}</summary>
                <DiscrepancyTable discrepancies={shown} />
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
