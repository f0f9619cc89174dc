import { both, withBlanks } from '../../domain/values/language.ts';
import { en, pt } from '../../domain/words/formats.ts';

export const webhooks = {
  title: both('Webhooks', 'Webhooks'),
  live: both('Live refresh', 'Atualização automática'),
  lastReceived: both('Last received', 'Último recebimento'),
  provider: both('Provider', 'Provedor'),
  failure: both('Failure', 'Falha'),
  eventType: both('Event type', 'Tipo do evento'),
  eventId: both('Event id', 'ID do evento'),
  resource: both('Resource', 'Recurso'),
};

export const payload = {
  title: both('Payload', 'Conteúdo'),
  notJson: both('not readable as JSON', 'não é um JSON válido'),
  clipped: both('only the start is shown', 'só o início é exibido'),
  download: both('Download', 'Baixar'),
  operatorsOnly: both(
    'This body is too large or is not JSON, so only an operator can see it.',
    'Este conteúdo é grande demais ou não é JSON. Só o perfil de operação pode vê-lo.',
  ),
};

export const repeats = {
  one: both('Differing repeat', 'Reenvio com outro conteúdo'),
  mark: both('Repeat to look into', 'Reenvio a analisar'),
  open: both(
    (count: number) =>
      `${en.counted(count, 'other body', 'other bodies')} came under the same event id. A repeat is applied only if you import it.`,
    (count) =>
      `${pt.counted(count, 'outro conteúdo chegou', 'outros conteúdos chegaram')} com o mesmo ID de evento. Um reenvio só é aplicado se for importado.`,
  ),
  unknown: both(
    'Whether a repeat had another body cannot be checked just now.',
    'No momento, não é possível verificar se algum reenvio trouxe outro conteúdo.',
  ),
  unreviewed: both(
    (count: number) =>
      `${en.counted(count, 'webhook has', 'webhooks have')} a differing repeat that nobody has looked into.`,
    (count) =>
      `${pt.counted(count, 'webhook tem', 'webhooks têm')} um reenvio com outro conteúdo que ninguém analisou.`,
  ),
  beforeDismissing: both(
    (count: number) =>
      `${en.counted(count, 'webhook')} came again with another body, which may be the whole one. Dismissing does not apply it: open the webhook and import it.`,
    (count) =>
      `${pt.counted(count, 'webhook chegou', 'webhooks chegaram')} de novo com outro conteúdo, que pode ser o completo. Arquivar não o aplica: abra o webhook e importe o reenvio.`,
  ),
  mended: both(
    'A repeat was imported and processed in its place.',
    'Um reenvio foi importado e processado em seu lugar.',
  ),
  dismissMended: both('It counts as a failure until you dismiss it.', 'Ele conta como falha até ser arquivado.'),
  voided: both('Import voided', 'Importação anulada'),
  seeImport: both('See the import', 'Ver a importação'),
  repeatOf: both('Repeat of', 'Reenvio de'),
  cameMeanwhile: both('It came again with another body.', 'Ele chegou de novo com outro conteúdo.'),
};

export const trail = {
  title: both('Audit trail', 'Trilha de auditoria'),
  system: both('The stack', 'Sistema'),
  voidReport: both('Void this report?', 'Anular este informe?'),
  forDay: withBlanks('for {day}', 'com data de {day}'),
  act: withBlanks('{done} by {who} on {time}', '{done} por {who} em {time}'),
};

export const failures = {
  title: both('Failures', 'Falhas'),
  noneOpen: both('None open', 'Nenhuma em aberto'),
  noneOpenBut: both(
    (dismissed: number, isMore: boolean) => `None open, ${en.number(dismissed)}${isMore ? '+' : ''} dismissed`,
    (dismissed, isMore) => `Nenhuma em aberto, ${isMore ? 'mais de ' : ''}${pt.counted(dismissed, 'arquivada')}`,
  ),
  explanation: both(
    'A webhook that cannot be processed is kept, and shows here with its cause.',
    'Um webhook que não pode ser processado fica guardado e aparece aqui com a causa.',
  ),
  partial: both(
    (count: number) => `These are the newest ${en.counted(count, 'failure')}. This command replays all:`,
    (count) => `Estas são as ${pt.number(count)} falhas mais recentes. Este comando reprocessa todas:`,
  ),
  asRecorded: both('As the log has it', 'Registro técnico, em inglês'),
  body: both('The body', 'O conteúdo'),
};
