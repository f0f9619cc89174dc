import { LANGUAGES } from '../../domain/values/language.ts';
import type { Action, Ending, Input, Receipt } from '../actions/action.ts';
import { api } from '../data/api.ts';
import { format, language, otherLanguage, words } from '../language/index.ts';
import { Fields } from '../parts/values.tsx';

const ENDINGS: Record<string, Ending> = { DONE: { state: 'done' }, FAILED: { state: 'failed' } };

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

export function keep(month: string, warnings: Action['warnings']): Action {
  let before: Set<string> | undefined;

  /** A close is never deleted. So one whose answer was lost is looked for, and not asked for twice. */
  async function send({ reason, language: chosen }: Input): Promise<Receipt> {
    const all = await api.all('/closes');
    before ??= new Set(all.map(({ closeId }) => closeId));
    const { closeId } =
      all.find(
        (one) =>
          !before?.has(one.closeId) &&
          one.month === month &&
          one.language === chosen &&
          one.reason === (reason || null),
      ) ??
      (await api.post('/closes', {
        body: { month, language: chosen === 'en' ? 'en' : 'pt', reason: reason || undefined },
      }));
    return { ending: async () => ENDINGS[(await api.get('/closes/{id}', { id: closeId })).status] };
  }

  return {
    wording: words.closes.keep,
    target: <Fields fields={[[words.fields.month, format.longMonth(month)]]} />,
    about: format.longMonth(month),
    needsReason: false,
    warnings,
    fields: () => <LanguageField />,
    requests: [{ meanwhile: async () => undefined, send }],
  };
}
