import { both, withBlanks } from '../../domain/values/language.ts';
import { en, pt } from '../../domain/words/formats.ts';

export const common = {
  language: both('English', 'Português'),
  any: both('Any', 'Todos'),
  yes: both('Yes', 'Sim'),
  no: both('No', 'Não'),
  cancel: both('Cancel', 'Cancelar'),
  close: both('Close', 'Fechar'),
  showFilters: both('Show filters', 'Mostrar filtros'),
  hideFilters: both('Hide filters', 'Ocultar filtros'),
  clear: both('Clear filters', 'Limpar filtros'),
  loading: both('Loading…', 'Carregando…'),
  previous: both('Previous', 'Anterior'),
  next: both('Next', 'Próxima'),
  rows: both(
    (first: number, last: number, isLast: boolean) =>
      `Rows ${en.number(first)} to ${en.number(last)}${isLast ? ` of ${en.number(last)}` : ', and there are more'}`,
    (first, last, isLast) =>
      `Linhas ${pt.number(first)} a ${pt.number(last)}${isLast ? ` de ${pt.number(last)}` : ', e há mais'}`,
  ),
  showAll: both(
    (count: number) => `Show all ${en.number(count)}`,
    (count) => `Mostrar tudo (${pt.number(count)})`,
  ),
  showFewer: both('Show fewer', 'Mostrar menos'),
  when: both('When (São Paulo)', 'Quando (Brasília)'),
  nothingMatches: both('Nothing matches these filters', 'Nenhum resultado para estes filtros'),
  noSuchPage: both('There is no such page', 'Página não encontrada'),
  about: both('About', 'Referente a'),
  reason: both('Reason', 'Motivo'),
  seeDismissed: both('See the dismissed ones', 'Ver as arquivadas'),
  show: both('Show', 'Mostrar'),
};

export const periods = {
  thisWeek: both('This week', 'Esta semana'),
  thisMonth: both('This month', 'Este mês'),
  lastMonth: both('Last month', 'Mês passado'),
  unfinished: both('Incomplete, so not used', 'Incompleta, não usada'),
  finishIt: both('Finish this date, or clear it.', 'Complete ou apague esta data.'),
  notADate: withBlanks(
    'The address has “{text}”, which is not a date such as 2027-03-15',
    'O endereço traz “{text}”, que não é uma data como 2027-03-15',
  ),
  without: both('Open the page without it', 'Abrir a página sem ela'),
  backwards: both('The first date is later than the last.', 'A data inicial é posterior à final.'),
};

export const trouble = {
  noAnswer: both(
    'The server does not answer. Is it still running?',
    'O servidor não responde. Ele ainda está em execução?',
  ),
  late: both('The server is taking long to answer.', 'O servidor está demorando para responder.'),
  byStatus: {
    400: both(
      'A filter, a field or the address has a value that cannot be used.',
      'Um filtro, um campo ou o endereço tem um valor inválido.',
    ),
    401: both(
      'Open the link that `veflow-webhooks console` printed.',
      'Abra o link exibido pelo comando `veflow-webhooks console`.',
    ),
    403: both('You are not allowed to do this.', 'Você não tem permissão para isto.'),
    404: both('This was not found.', 'Registro não encontrado.'),
    409: both(
      'This can no longer be done: it has changed meanwhile, or is older than what the stack keeps.',
      'Isto não pode mais ser feito: o registro mudou ou é anterior ao período de retenção.',
    ),
    422: both(
      'The book is too large to total whole. The page of URs can filter it by date.',
      'A carteira é grande demais para ser totalizada. Filtre por data na página de URs.',
    ),
  },
  failed: both(
    (status: number, detail: string) => `A request failed with status ${status}. ${detail}`,
    (status) => `Uma solicitação falhou com o código ${status}.`,
  ),
  reload: both(
    'Part of the console could not be loaded. Reload the page.',
    'Não foi possível carregar parte do console. Recarregue a página.',
  ),
  outOfDate: both('What is shown may be out of date.', 'Os dados exibidos podem estar desatualizados.'),
  retrying: both(
    'This could not be loaded. The console keeps trying.',
    'Não foi possível carregar. O console continua tentando.',
  ),
  tryAgain: both('Try now', 'Tentar agora'),
};

export const welcome = {
  title: both('No webhook has arrived yet', 'Nenhum webhook recebido ainda'),
  local: both(
    'Paste this in a terminal. It imports a made-up contract, which shows here within seconds.',
    'Cole isto em um terminal. O comando importa um contrato fictício, que aparece aqui em segundos.',
  ),
  localSenders: both(
    'The terminal that started this server has the URL and the token for a sender.',
    'A URL e o token para o remetente estão no terminal que iniciou este servidor.',
  ),
  signedIn: both(
    'Once VeFlow has this stack’s URL and token, its first notification shows here within seconds.',
    'Assim que a VeFlow tiver a URL e o token deste ambiente, a primeira notificação aparece aqui.',
  ),
  deployed: both(
    'This prints the URL and the token to give to VeFlow. Its first notification shows here within seconds.',
    'Este comando mostra a URL e o token a informar à VeFlow. A primeira notificação aparece aqui em segundos.',
  ),
};

export const menu = {
  title: both('Menu', 'Menu'),
  finance: both('Finance', 'Financeiro'),
  followUp: both('Follow-up', 'Acompanhamento'),
  integration: both('Integration', 'Integração'),
  notCounted: both('These could not be counted', 'Não foi possível contar'),
};
