import type { CloseView } from '../domain/close/api.ts';
import { XLSX_TYPE } from '../domain/spreadsheets/xlsx.ts';
import { dayInSaoPaulo } from '../domain/values/calendar.ts';
import type { Language } from '../domain/values/language.ts';
import { WORDS } from '../domain/words/words.ts';
import type { OperatorClient } from './operator-client.ts';
import { untilMade } from './wait.ts';

/** Has the stack make a month's workbook, and waits for it. With `keep`, it is kept as a close. */
export async function closeMonth(api: OperatorClient, month: string, language: Language, keep?: { reason?: string }) {
  const { closeId } = await api.post(`/${keep ? 'closes' : 'drafts'}`, { body: { month, language, ...keep } });
  const close = await untilMade(() => api.get('/closes/{id}', { id: closeId }));
  if (close?.status !== 'DONE') throw new Error(WORDS[language].workbook.failed(close?.error ?? ''));
  return workbookOf(api, close);
}

export async function workbookOf(api: OperatorClient, close: CloseView) {
  const name = WORDS[close.language].workbook.fileName(close.month, dayInSaoPaulo(Date.parse(close.at)));
  const bytes = await api.bytes('/closes/{id}/workbook', { id: close.closeId });
  return { close, name, file: new Blob([bytes], { type: XLSX_TYPE }) };
}
