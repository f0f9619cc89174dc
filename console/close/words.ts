import { both, withBlanks } from '../../domain/values/language.ts';
import { en, pt } from '../../domain/words/formats.ts';

export const closes = {
  title: both('Kept closes', 'Fechamentos guardados'),
  all: both('All kept closes', 'Todos os fechamentos guardados'),
  none: both('No close has been kept yet', 'Nenhum fechamento foi guardado ainda'),
  ready: both('Ready to close', 'Pronto para fechar'),
  notReady: both('Not ready to close', 'Ainda não está pronto'),
  allWell: both(
    'No break or discrepancy is open, every day with payments is checked, and no webhook is waiting or has failed.',
    'Não há pendências nem divergências abertas, todo dia com pagamentos foi conferido e não há notificações em processamento ou com falha.',
  ),
  theDiscrepancies: both('This month’s discrepancies', 'Divergências deste mês'),
  draft: both('Download a draft', 'Baixar uma prévia'),
  workbook: both('Download the workbook', 'Baixar a planilha'),
  language: both('The workbook’s language', 'Idioma da planilha'),
  keptBefore: both(
    'This month has been kept before. That close stays, and the next month starts from this one.',
    'Este mês já foi guardado. O fechamento anterior permanece, e o mês seguinte parte deste.',
  ),
  changesSince: withBlanks('Changes since the close of {time}', 'Alterações desde o fechamento de {time}'),
  unchanged: both('Nothing in this month has changed since.', 'Nada mudou neste mês desde então.'),
  kept: both('Closing that was kept', 'Saldo final guardado'),
  now: both('Closing now', 'Saldo final atual'),
  voided: both('voided since', 'anulado depois'),
  opensOtherwise: both(
    (month: string, kept: string, change: string, isLower: boolean) =>
      `The close of ${month} was kept at ${kept}. Changes since then have ${isLower ? 'lowered' : 'raised'} this opening by ${change}.`,
    (month, kept, change, isLower) =>
      `O fechamento de ${month} foi guardado com ${kept}. Alterações posteriores ${isLower ? 'reduziram' : 'aumentaram'} este saldo inicial em ${change}.`,
  ),
  cashHolds: withBlanks(
    'This includes what merchants paid ({boughtBack}) and any money that an opening file states. The workbook’s Cash sheet leaves both out.',
    'Inclui o que os cedentes pagaram ({boughtBack}) e os valores informados na carga inicial, se houver. A aba Caixa da planilha não inclui nenhum dos dois.',
  ),
  noChanges: both('None', 'Nenhuma'),
  restInFile: both(
    (count: number) => `The xlsx also has the other ${en.number(count)}.`,
    (count) => `O xlsx traz também as outras ${pt.number(count)}.`,
  ),
  keep: {
    name: both('Keep the close', 'Guardar o fechamento'),
    question: both('Keep this month’s close?', 'Guardar o fechamento deste mês?'),
    explanation: both(
      'Its workbook is kept for good. Nothing is locked: whatever later changes this month is shown against it.',
      'A planilha fica guardada em definitivo. Nada é bloqueado: o que vier a alterar este mês é mostrado em relação a ela.',
    ),
    done: both('Close kept', 'Fechamento guardado'),
    failed: both('The close could not be made, and nothing was kept', 'O fechamento falhou, e nada foi guardado'),
  },
};
