import { both, withBlanks } from '../../domain/values/language.ts';

export const search = {
  title: both('Search', 'Buscar'),
  placeholder: both('Search any id', 'Buscar por ID'),
  nothing: both('Nothing has this id', 'Nada encontrado com este ID'),
  which: withBlanks(
    'More than one thing has this id. Type one of these: {paths}',
    'Há mais de um registro com este ID. Digite um destes: {paths}',
  ),
  hint: both(
    'Give the whole id of a contract, agenda, payment, webhook or UR of a contract, or an Idempotency-Key.',
    'Informe o ID completo de um contrato, agenda, cobrança, webhook ou UR de contrato, ou uma Idempotency-Key.',
  ),
};
