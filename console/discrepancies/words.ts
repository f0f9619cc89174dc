import { both, withBlanks } from '../../domain/values/language.ts';

export const discrepancies = {
  title: both('Discrepancies', 'Divergências'),
  one: both('Discrepancy', 'Divergência'),
  none: both('No discrepancy is open', 'Nenhuma divergência em aberto'),
  closed: both('The discrepancy is no longer open.', 'A divergência não está mais em aberto.'),
  parties: both('Merchant and acquirer', 'Cedente e credenciadora'),
  illegible: withBlanks(
    '{field} is “{value}”, which cannot be read.',
    '{field} traz “{value}”, que não é um valor válido.',
  ),
  seeAll: both('See all open', 'Ver todas em aberto'),
  openOnes: both('Open', 'Em aberto'),
  dismissedOnes: both('Dismissed', 'Arquivadas'),
};
