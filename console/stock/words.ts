import { both, withBlanks } from '../../domain/values/language.ts';
import { en, pt } from '../../domain/words/formats.ts';

export const stock = {
  title: both('Custodian', 'Custodiante'),
  all: both('Stocks', 'Estoques'),
  of: withBlanks('Stock of {day}', 'Estoque de {day}'),
  drop: both(
    'Drop the custodian’s stock here, or choose a file: CSV, xlsx or zip',
    'Solte aqui o estoque do custodiante, ou escolha um arquivo: CSV, xlsx ou zip',
  ),
  day: both('Its day, if the file has no reference date', 'Dia do estoque, se o arquivo não tiver data de referência'),
  none: both('No stock has been uploaded.', 'Nenhum estoque foi enviado.'),
  ties: both('The stock ties with the book.', 'O estoque confere com a carteira.'),
  differs: both(
    (count: number) => `The stock and the book have ${en.counted(count, 'difference')}.`,
    (count) => `O estoque e a carteira têm ${pt.counted(count, 'diferença')}.`,
  ),
  isVoid: both('This stock has been voided.', 'Este estoque foi anulado.'),
  upload: {
    name: both('Upload', 'Enviar'),
    question: both('Keep this stock?', 'Guardar este estoque?'),
    explanation: both(
      'It is laid beside the book of its day, and moves no money.',
      'Ele é comparado com a carteira do seu dia e não movimenta valores.',
    ),
    done: both('Stock kept', 'Estoque guardado'),
  },
  void: {
    question: both('Void this stock?', 'Anular este estoque?'),
    explanation: both(
      'It stays in the list, and no close uses it.',
      'Ele continua na lista, e nenhum fechamento o utiliza.',
    ),
    done: both('Stock voided', 'Estoque anulado'),
  },
};
