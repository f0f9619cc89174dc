import { DAY_STATES } from '../../domain/bank/days.ts';
import { STANDINGS } from '../../domain/book/vocabulary.ts';
import { CLOSE_STATUSES } from '../../domain/close/close.ts';
import { UR_STATUSES } from '../../domain/positions/statuses.ts';
import { wordsFor } from '../../domain/values/language.ts';
import { reais } from '../../domain/values/shown.ts';
import { WORDS, type Words } from '../../domain/words/words.ts';

const { gaps } = WORDS.en;

export const FORMATS = { money: (cents: number) => `R$ ${reais(cents)}`, day: (day: string) => day };

/** The command line's words. They are English, with statuses as the codes that its filters take. */
export const CODES: Words = {
  ...WORDS.en,
  formats: FORMATS,
  urStatuses: wordsFor(UR_STATUSES),
  standings: wordsFor(STANDINGS),
  dayStates: wordsFor(DAY_STATES),
  closeStatuses: wordsFor(CLOSE_STATUSES),
  gaps: {
    ...gaps,
    waiting: (count) => `${gaps.waiting(count)} See \`list --status RECEIVED\`.`,
    failed: (count) => `${gaps.failed(count)} See \`list --status FAILED\`.`,
  },
};
