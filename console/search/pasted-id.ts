import { resources } from '../../domain/positions/words.ts';
import { canonicalId } from '../../domain/values/ids.ts';
import { discrepancies } from '../discrepancies/words.ts';

const INVISIBLE = /\p{Cf}/gu;
/** As in `Idempotency-Key: k` or `"guid": "u1"`. */
const LABEL = /^(idempotency-key\s*:|["']?[\w.-]+["']?\s*:\s|"[\w.-]+":)/i;
const NOUNS = [...Object.values(resources), discrepancies.one].flatMap(({ en, pt }) => [en, pt]);
/** As in a page's own heading: `Contrato c1`. */
const NOUN = new RegExp(`^(${[...NOUNS, 'UR', 'Webhook'].join('|')}):?\\s+`, 'i');
const PUNCTUATION = /^[\s"'`“”‘’]+|[\s"'`“”‘’,;.]+$/g;
const BRACKETS = /^[<([{](.*)[>)\]}]$/s;
const BARE_GUID = /^([0-9a-f]{8})([0-9a-f]{4})([0-9a-f]{4})([0-9a-f]{4})([0-9a-f]{12})$/i;

/** An id without what a copy from a spreadsheet, a chat, a header or some JSON brings along. */
export function cleanId(pasted: string): string {
  const unlabelled = pasted.replace(INVISIBLE, '').trim().replace(NOUN, '').replace(LABEL, '');
  return canonicalId(unlabelled.replace(PUNCTUATION, '').replace(BRACKETS, '$1').replace(PUNCTUATION, ''));
}

/** What the text may stand for. An id is opaque, so just what was pasted comes first. */
export function possibleIds(pasted: string): string[] {
  const clean = cleanId(pasted);
  const ids = [pasted.trim(), clean, clean.replace(BARE_GUID, '$1-$2-$3-$4-$5')].map(canonicalId);
  return [...new Set(ids)].filter((id) => id !== '');
}
