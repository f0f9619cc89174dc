import { both } from '../values/language.ts';

/** The rows of a fund's existing book that are imported, though they may have been read wrongly. */
export const openingDoubts = {
  withoutAcquirer: both('Rows with no acquirer', 'Linhas sem credenciadora'),
  withoutMerchant: both('Rows with no merchant', 'Linhas sem cedente'),
  overpaid: both('Rows that have received more than their amount', 'Linhas com recebido maior que o valor'),
};
