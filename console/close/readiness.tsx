import { boundsOf } from '../../domain/values/periods.ts';
import { CLOSE_WORDS } from '../../domain/words/close.ts';
import { warningsOf } from '../../domain/words/warnings.ts';
import { ActionButton } from '../actions/buttons.tsx';
import { pauseAfter } from '../bank/data.ts';
import { bankMonth } from '../bank/values.tsx';
import { Download } from '../book/download.tsx';
import { UnappliedWarnings } from '../book/totals.tsx';
import { api } from '../data/api.ts';
import { useData } from '../data/use-data.ts';
import { language, words } from '../language/index.ts';
import { DiscrepancyTable } from '../parts/discrepancy-table.tsx';
import { useFirstFew } from '../parts/paging.tsx';
import { Loaded, Warning } from '../parts/states.tsx';
import { keep } from './keep.tsx';

const FEW = 10;

/** What the workbook would warn of, in its words. */
async function loadDoubts(month: string) {
  const [days, discrepancies] = await Promise.all([
    api.list('/bank/days', boundsOf(month)),
    api.list('/discrepancies', { month }),
  ]);
  const { inDoubt, breaks, unchecked } = CLOSE_WORDS[language];
  const { BREAK, UNCHECKED } = Object.groupBy(days.items, ({ state }) => state);
  return {
    gaps: days,
    discrepancies: discrepancies.items,
    ofBank: [BREAK ? breaks(BREAK.length) : [], UNCHECKED ? unchecked(UNCHECKED.length) : []].flat(),
    ofBook: discrepancies.items.length > 0 ? [inDoubt(discrepancies.items.length)] : [],
  };
}

/** Whether a month that is over is ready to close. It may be closed even if it is not. */
export function Readiness({ month, wasKept }: { month: string; wasKept: boolean }) {
  const data = useData(['doubts', month], () => loadDoubts(month), { everyMs: ({ gaps }) => pauseAfter(gaps) });
  const [discrepancies, showAll] = useFirstFew('discrepancies', data.value?.discrepancies ?? [], FEW);
  const { value } = data;
  const warnings = value && [...warningsOf(value.gaps, words), ...value.ofBank, ...value.ofBook];
  return (
    <section class="card">
      <header>
        <h2>
          {words.fields.closeId}{' '}
          {warnings && (
            <span class={`badge ${warnings.length > 0 ? 'warn' : 'good'}`}>
              {words.closes[warnings.length > 0 ? 'notReady' : 'ready']}
            </span>
          )}
        </h2>
        <Download label={words.closes.draft} make={(files) => files.closeFile(month)} />
        {(warnings || data.error) && (
          <ActionButton action={keep(month, [...(warnings ?? []), wasKept && words.closes.keptBefore])} />
        )}
      </header>
      <Loaded data={data}>
        {({ gaps, ofBank, ofBook }) => (
          <>
            {warnings?.length === 0 && <p class="muted">{words.closes.allWell}</p>}
            <UnappliedWarnings unapplied={gaps} />
            {ofBank.map((text) => (
              <Warning key={text} tone="warn" text={text} to={bankMonth(month)} />
            ))}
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
