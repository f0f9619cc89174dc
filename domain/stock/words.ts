import { both, withBlanks } from '../values/language.ts';

export const stockCauses = {
  otherDate: withBlanks(
    'The date differs: the other side has this sum on {day}.',
    'A data difere: o outro lado tem este valor em {day}.',
  ),
  noMerchant: both(
    'Our URs have no merchant, so they cannot be matched.',
    'Nossas URs não têm cedente, e por isso não podem ser comparadas.',
  ),
  noAcquirer: both(
    'Our URs have no acquirer, so they cannot be matched.',
    'Nossas URs não têm credenciadora, e por isso não podem ser comparadas.',
  ),
  noDueDate: both(
    'Our URs have no due date, so they cannot be matched.',
    'Nossas URs não têm vencimento, e por isso não podem ser comparadas.',
  ),
  theirsAlone: both('Only the custodian has it.', 'Só consta no custodiante.'),
  oursAlone: both('Only the book has it.', 'Só consta na carteira.'),
};
