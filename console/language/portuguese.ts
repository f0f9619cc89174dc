import type { Language } from './english.ts';
import { formatsFor } from './formats.ts';

const locale = 'pt-BR';
const format = formatsFor(locale, { day: '2-digit', month: '2-digit', year: 'numeric' });
const { counted, number } = format;

const words: Language['words'] = {
  language: 'Português',

  common: {
    any: 'Todos',
    yes: 'Sim',
    no: 'Não',
    cancel: 'Cancelar',
    close: 'Fechar',
    clear: 'Limpar filtros',
    loading: 'Carregando…',
    previous: 'Anterior',
    next: 'Próxima',
    rows: (first, last, isLast) =>
      `Linhas ${number(first)} a ${number(last)}${isLast ? ` de ${number(last)}` : ', e há mais'}`,
    showAll: (count) => `Mostrar tudo (${number(count)})`,
    showFewer: 'Mostrar menos',
    status: 'Status',
    from: 'De',
    to: 'Até',
    when: 'Quando (Brasília)',
    nothingMatches: 'Nenhum resultado para estes filtros',
    noSuchPage: 'Página não encontrada',
  },

  periods: {
    thisWeek: 'Esta semana',
    thisMonth: 'Este mês',
    lastMonth: 'Mês passado',
    backwards: 'A data inicial é posterior à final.',
  },

  trouble: {
    noAnswer: 'O servidor não responde. Ele ainda está em execução?',
    late: 'O servidor está demorando para responder.',
    byStatus: {
      400: 'Um filtro, um campo ou o endereço tem um valor inválido.',
      401: 'Abra o link exibido pelo comando `veflow-webhooks console`.',
      403: 'Você não tem permissão para isto.',
      404: 'Registro não encontrado.',
      409: 'Isto não pode mais ser feito: o registro mudou ou é anterior ao período de retenção.',
      422: 'A carteira é grande demais para ser totalizada. Filtre por vencimento na página de URs.',
    },
    failed: (status) => `Uma solicitação falhou com o código ${status}.`,
    reload: 'Não foi possível carregar parte do console. Recarregue a página.',
    outOfDate: 'Os dados exibidos podem estar desatualizados.',
    retrying: 'Não foi possível carregar. O console continua tentando.',
    tryAgain: 'Tentar agora',
  },

  signIn: {
    signIn: 'Entrar',
    again: 'Entrar de novo',
    signOut: 'Sair',
    signedOut: 'Você saiu do console',
    failed: 'Não foi possível abrir o console',
    expired: 'Sua sessão expirou.',
    refused: 'O sistema não aceita este acesso. Quem o implantou deve verificar a configuração do console.',
    noAccess: 'Você não tem acesso a este console',
    askForAccess: 'Peça ao responsável um perfil de consulta ou de operação e entre de novo.',
    roles: { viewer: 'Consulta', operator: 'Operação' },
  },

  collections: {
    contracts: 'Contratos',
    agendas: 'Agendas',
    payments: 'Cobranças',
    orders: 'Pedidos',
    transfers: 'Transferências',
    'bank-accounts': 'Contas bancárias',
  },

  resources: {
    contracts: 'Contrato',
    agendas: 'Agenda',
    payments: 'Cobrança',
    orders: 'Pedido',
    transfers: 'Transferência',
    'bank-accounts': 'Conta bancária',
  },

  contractStatuses: {
    REGISTERING: 'Registrando',
    AWAITING_SETTLEMENT: 'Aguardando liquidação',
    SETTLING: 'Em liquidação',
    SETTLED: 'Liquidado',
    CANCELLED: 'Cancelado',
  },

  urStatuses: {
    OPEN: 'Em aberto',
    UNSETTLED: 'Não liquidada',
    PARTIALLY_SETTLED: 'Liquidada parcialmente',
    CANCELLED: 'Cancelada',
    SETTLED: 'Liquidada',
  },

  billingStatuses: {
    PENDING: 'Pendente',
    AWAITING_RISK_ANALYSIS: 'Em análise de risco',
    AUTHORIZED: 'Autorizada',
    OVERDUE: 'Vencida',
    DUNNING_REQUESTED: 'Negativação solicitada',
    CONFIRMED: 'Confirmada',
    RECEIVED: 'Recebida',
    RECEIVED_IN_CASH: 'Recebida em dinheiro',
    DUNNING_RECEIVED: 'Recebida após negativação',
    REFUND_REQUESTED: 'Estorno solicitado',
    REFUND_IN_PROGRESS: 'Estorno em andamento',
    CHARGEBACK_REQUESTED: 'Chargeback solicitado',
    CHARGEBACK_DISPUTE: 'Chargeback em disputa',
    AWAITING_CHARGEBACK_REVERSAL: 'Aguardando reversão do chargeback',
    REFUNDED: 'Estornada',
    BANK_PROCESSING: 'Em processamento bancário',
    DONE: 'Concluída',
    FAILED: 'Falhou',
    CANCELLED: 'Cancelada',
    CANCELED: 'Cancelado',
    ACTIVE: 'Ativo',
    PAID: 'Pago',
    EXPIRED: 'Expirado',
    AWAITING_APPROVAL: 'Aguardando aprovação',
    APPROVED: 'Aprovada',
    REJECTED: 'Reprovada',
  },

  book: {
    title: 'Carteira',
    totals: {
      urs: 'URs',
      receivedCents: 'Recebido',
      upcomingCents: 'A vencer',
      overdueCents: 'Vencido',
      shortCents: 'Diferença a menor',
      unreadable: 'Dados inválidos',
    },
    meanings: {
      urs: 'Sem contar as liberadas',
      receivedCents: 'Liquidações totais e parciais',
      upcomingCents: 'Saldo dentro do prazo',
      overdueCents: 'Saldo em atraso',
      shortCents: 'O que faltou nas liquidadas',
    },
    standings: { UPCOMING: 'A vencer', OVERDUE: 'Vencida', SETTLED: 'Liquidada', RELEASED: 'Liberada' },
    groupings: {
      day: 'Dia',
      month: 'Mês',
      age: 'Prazo',
      merchant: 'Cedente',
      acquirer: 'Credenciadora',
      scheme: 'Arranjo',
      contract: 'Contrato',
    },
    by: (grouping) => `Por ${grouping.toLowerCase()}`,
    byDueDate: 'Por vencimento',
    asTable: 'Os mesmos valores em tabela',
    today: 'Hoje',
    notStated: 'Não informado',
    readAt: (time) => `Posição às ${time}, horário de Brasília`,
    unreadable: (count) =>
      `${counted(count, 'UR está', 'URs estão')} com data ou valor ausente ou inválido. Só os dados válidos entram nos totais.`,
    failed: (count) =>
      `Os totais podem estar incompletos: ${counted(count, 'notificação falhou', 'notificações falharam')}.`,
    waiting: (count) =>
      `Os totais podem estar incompletos: ${counted(count, 'notificação', 'notificações')} em processamento.`,
    see: 'Ver quais',
    empty: 'Nenhum contrato tem URs ainda',
    emptyThen: 'A carteira não tinha URs nessa data',
    rebuilding: (left) =>
      `Os totais podem mudar: o sistema está recalculando as posições após uma implantação${left > 0 ? ` (restam ${number(left)})` : ''}.`,
    notRebuilt: (count) =>
      `Os totais podem estar errados: o recálculo de ${counted(count, 'contrato ou agenda', 'contratos ou agendas')} falhou após uma implantação.`,
    onDay: 'Data-base',
    endOfLastMonth: 'Fim do mês passado',
    pastDay: (day) => `Esta é a carteira ao fim de ${day}, com tudo o que se sabe hoje.`,
    futureDay: (day) => `Assim ficará a carteira em ${day} se nada mais for pago.`,
    age: (isOverdue, least, most) => {
      const days = !most
        ? `mais de ${number(least - 1)}`
        : least > 0
          ? `${number(least)} a ${number(most)}`
          : `até ${most}`;
      return `${isOverdue ? 'Vencido há' : 'A vencer em'} ${days} dias`;
    },
    nameOrCnpj: 'Nome ou CNPJ',
    noSuchName: (text) => `Nenhum nome na carteira contém “${text}”.`,
    whichName: (count, some) => `${number(count)} nomes correspondem. Digite mais do nome, ou o CNPJ: ${some}.`,
  },

  month: {
    title: 'Fechamento',
    rollForward: 'Movimentação da carteira',
    allEntries: 'Todos os lançamentos',
    download: 'Baixar o fechamento',
    notOver: 'O fechamento pode ser baixado quando o mês terminar.',
    cash: 'Recebimentos por dia',
    noCash: 'Nada foi recebido neste mês.',
  },

  journal: {
    title: 'Diário',
    entries: 'Lançamentos',
    movement: 'Movimento',
    recorded: 'Registro (Brasília)',
    figures: {
      openingCents: 'Saldo inicial',
      addedCents: 'Aquisições',
      raisedCents: 'Aumentos',
      reducedCents: 'Reduções',
      receivedCents: 'Recebido',
      shortCents: 'Diferença a menor',
      releasedCents: 'Liberado',
      excessCents: 'Diferença a maior',
      closingCents: 'Saldo final',
    },
    meanings: {
      openingCents: 'A receber no início',
      addedCents: 'Novas URs',
      raisedCents: 'Valores que subiram',
      reducedCents: 'Valores que caíram',
      receivedCents: 'Pago, menos estornos',
      shortCents: 'Liquidado por menos',
      releasedCents: 'Não é mais esperado',
      excessCents: 'Pago acima do valor',
      closingCents: 'A receber no fim',
    },
  },

  agenda: {
    amountField: 'Valor a somar',
    past: 'Data passada',
    removed: 'Removida',
    meanings: {
      urs: 'Sem contar as removidas',
      upcomingCents: 'Ofertado, fora da carteira',
      overdueCents: 'Ofertado para data já encerrada',
    },
  },

  urs: {
    title: 'URs',
    dueDate: 'Vencimento',
    dueFrom: 'Vencimento de',
    dueTo: 'Vencimento até',
    standing: 'Situação',
    amount: 'Valor',
    countsIn: 'Compõe o total',
    id: 'ID da UR',
    removed: 'Saiu da lista',
    none: 'Nenhuma notificação informou URs',
    download: 'Baixar xlsx',
    downloading: (count) => `Lendo… ${counted(count, 'linha')}`,
    downloadFailed: 'O arquivo não foi gerado.',
  },

  position: {
    life: 'Etapas do contrato',
    noStatus: 'Nenhuma notificação informou o status ainda.',
    notHeld: 'Não há posição com este ID',
    noneYet: 'Nenhum registro até agora',
    lastChange: 'Última alteração (Brasília)',
    revision: 'Revisão',
    deleted: 'Excluída',
    asSent: 'Campos recebidos',
    asItWas: (time) => `Esta é a posição em ${time}.`,
    asItIs: 'Ver a posição atual',
    notifications: 'Notificações',
    staleNotifications: 'Ver as defasadas',
    allNotifications: 'Estas são as mais recentes. Ver todas',
    failedNews: (count, time) =>
      count === 1
        ? `Uma notificação de ${time} sobre este contrato falhou e pode conter dados desta UR.`
        : `${number(count)} notificações sobre este contrato falharam e podem conter dados desta UR.`,
    seeFailure: 'Ver a falha',
    effect: 'Efeito',
    effects: {
      APPLIED: 'Alterou a posição',
      UNCHANGED: 'Repetiu o que já constava',
      STALE: 'Anterior ao que já constava, nada mudou',
      IGNORED: 'Não gera ação',
      VOIDED: 'Foi anulado e não vale mais',
      ANNOUNCED: 'Foi repassado aos sistemas assinantes',
    },
  },

  history: {
    title: 'Histórico',
    none: 'Nenhuma alteração registrada.',
    firstSeen: 'Primeiro registro',
    change: (before, after) => `de ${before} para ${after}`,
    set: (after) => `passou a ser ${after}`,
    cleared: (before) => `era ${before} e ficou em branco`,
    relisted: 'Voltou à lista',
    restored: 'Restaurada',
    released: 'Liberada',
    owedAgain: 'Deixou de estar liberada',
    urs: ({ added, removed, changed }) =>
      `${counted(added, 'UR entrou', 'URs entraram')}, ${counted(removed, 'saiu', 'saíram')} e ${counted(changed, 'mudou', 'mudaram')}`,
    partlyKnown: 'Pode haver outras alterações que não constam no histórico',
    webhook: 'Webhook',
    asItWas: 'Posição na data',
    partial: (count) => `Estas são as ${number(count)} alterações mais recentes. Há outras mais antigas.`,
    more: 'Carregar mais',
  },

  discrepancies: {
    title: 'Divergências',
    one: 'Divergência',
    kind: 'Tipo',
    subject: 'Referente a',
    detail: 'Ocorrência',
    kinds: {
      MISSED: 'Sem retorno',
      DROPPED: 'Saída com saldo',
      UNLISTED: 'Fora da lista',
      INCONSISTENT: 'Inconsistência',
      STEP_BACK: 'Retrocesso',
      UNREADABLE: 'Dados inválidos',
    },
    missed: (day) => `Venceu em ${day} e, desde então, nenhuma notificação informa se foi liquidada.`,
    stepBack: (late, held) => `“${late}” chegou depois de “${held}”.`,
    missing: (field) => `Falta o campo ${field}.`,
    illegible: (field, value) => `${field} traz “${value}”, que não é um valor válido.`,
    unlisted: 'Nunca constou na lista do contrato.',
    reasons: {
      LEFT_LIST: () => 'Saiu da lista do contrato com saldo a receber.',
      CONTRACT_CANCELLED: () => 'O contrato foi cancelado com saldo a receber.',
      OVERPAID: (received) => `Recebeu ${received}, mais do que o seu valor.`,
      NOTHING_RECEIVED: () => 'Consta como liquidada, sem valor recebido.',
      OTHER_AMOUNT: (received, stated) => `Consta ${received} como recebido, e uma notificação informa ${stated}.`,
      CONTRACT_SETTLED: () => 'Há saldo a receber, mas o contrato está liquidado.',
    },
    none: 'Nenhuma divergência em aberto',
    closed: 'A divergência não está mais em aberto.',
    seeAll: 'Ver todas em aberto',
    seeDismissed: 'Ver as arquivadas',
    show: 'Mostrar',
    openOnes: 'Em aberto',
    dismissedOnes: 'Arquivadas',
  },

  webhooks: {
    title: 'Webhooks',
    live: 'Atualização automática',
    received: 'Recebido (Brasília)',
    lastReceived: 'Último recebimento',
    processed: 'Processado',
    state: 'Situação',
    provider: 'Provedor',
    action: 'Ação',
    deliveries: 'Entregas',
    about: 'Referente a',
    failure: 'Falha',
    dismissed: 'Arquivado',
    accepted: 'Aceito',
    statedStatus: 'Status informado',
    eventType: 'Tipo do evento',
    eventId: 'ID do evento',
    resource: 'Recurso',
    states: {
      RECEIVED: 'Na fila',
      PROCESSED: 'Processado',
      FAILED: 'Com falha',
      APPLIED: 'Aplicado',
      UNCHANGED: 'Sem alteração',
      STALE: 'Defasado',
      IGNORED: 'Ignorado',
      DISMISSED: 'Arquivado',
      VOIDED: 'Anulado',
    },
    failureKinds: {
      INVALID_PAYLOAD: 'Conteúdo inválido',
      RETRIES_EXHAUSTED: 'Tentativas esgotadas',
      PROFILE_CHANGED: 'Perfil alterado',
    },
    actionTypes: {
      LIST_URS: 'Listar URs',
      UPDATE_CONTRACT: 'Atualizar contrato',
      UPDATE_UR: 'Atualizar UR',
      REPORT_UR: 'Informe de operador',
      PAYMENT_PAID: 'Cobrança paga',
      UPDATE_PAYMENT: 'Atualizar cobrança',
      UPDATE_ORDER: 'Atualizar pedido',
      UPDATE_TRANSFER: 'Atualizar transferência',
      UPDATE_BANK_ACCOUNT: 'Atualizar conta bancária',
      NONE: 'Nenhuma',
    },
  },

  payload: {
    title: 'Conteúdo',
    bytes: (count) => counted(count, 'byte'),
    notJson: 'não é um JSON válido',
    clipped: 'só o início é exibido',
    download: 'Baixar',
    operatorsOnly: 'Este conteúdo é grande demais ou não é JSON. Só o perfil de operação pode vê-lo.',
    show: 'Mostrar',
  },

  repeats: {
    one: 'Reenvio com outro conteúdo',
    mark: 'Reenvio a analisar',
    open: (count) =>
      `${counted(count, 'outro conteúdo chegou', 'outros conteúdos chegaram')} com o mesmo ID de evento. Um reenvio só é aplicado se for importado.`,
    unknown: 'No momento, não é possível verificar se algum reenvio trouxe outro conteúdo.',
    unreviewed: (count) =>
      `${counted(count, 'webhook tem', 'webhooks têm')} um reenvio com outro conteúdo que ninguém analisou.`,
    beforeDismissing: (count) =>
      `${counted(count, 'webhook chegou', 'webhooks chegaram')} de novo com outro conteúdo, que pode ser o completo. Arquivar não o aplica: abra o webhook e importe o reenvio.`,
    cameMeanwhile: 'Ele chegou de novo com outro conteúdo.',
  },

  trail: {
    title: 'Trilha de auditoria',
    what: 'Ação',
    who: 'Responsável',
    reason: 'Motivo',
    before: 'Situação anterior',
    system: 'Sistema',
    act: (done, who, time) => `${done} por ${who} em ${time}`,
    actions: {
      IMPORT: 'Importado',
      REPORT: 'Informado',
      VOID: 'Anulado',
      REPLAY: 'Reprocessado',
      DISMISS: 'Arquivado',
      ACCEPT: 'Aceito',
      REBUILD: 'Reconstruído',
      IMPORT_REPEAT: 'Reenvio importado',
      DISMISS_REPEAT: 'Reenvio descartado',
    },
  },

  failures: {
    title: 'Falhas',
    seeDismissed: 'Ver as arquivadas',
    noneOpen: 'Nenhuma em aberto',
    noneOpenBut: (dismissed, isMore) =>
      `Nenhuma em aberto, ${isMore ? 'mais de ' : ''}${counted(dismissed, 'arquivada')}`,
    explanation: 'Um webhook que não pode ser processado fica guardado e aparece aqui com a causa.',
    partial: (count) => `Estas são as ${number(count)} falhas mais recentes. Este comando reprocessa todas:`,
    asRecorded: 'Registro técnico, em inglês',
    body: 'O conteúdo',
    faults: {
      NOT_JSON: () => 'O conteúdo não é um objeto JSON e pode ter chegado truncado',
      MISSING: (field) => `Falta o campo ${field}`,
      MALFORMED: (field) => `${field} está em formato inválido`,
      UNKNOWN_VALUE: (field, value) => `${field} traz “${value}”, que não é um valor conhecido`,
      TOO_LARGE: (field) => `${field} excede o tamanho máximo`,
      TOO_OLD: () => 'É anterior a webhooks já excluídos pela retenção',
      CONFLICT: (field) => `${field} contradiz outra parte do conteúdo`,
      UNREAD_LIST: (field) => `${field} pode conter URs, e o perfil não lê essa lista`,
    },
    kinds: {
      INVALID_PAYLOAD: 'O conteúdo não pode ser lido',
      RETRIES_EXHAUSTED: 'O processamento falhou até esgotar as tentativas',
      PROFILE_CHANGED: 'O perfil atual não lê os webhooks anteriores deste contrato',
    },
  },

  report: {
    status: 'O que aconteceu',
    received: 'Total recebido (R$)',
    inFull: 'O valor integral',
    on: 'Data',
    notYet: 'A data não pode ser futura.',
    whichAmount: 'Informe o valor recebido, como 1500 ou 1.500,00.',
  },

  actions: {
    title: 'Ações',
    all: (verb, count) => `${verb} os ${number(count)}`,
    cause: 'Causa',
    reason: 'Motivo',
    optionalReason: 'Motivo (opcional)',
    exhausted: (count) =>
      `${counted(count, 'webhook esgotou', 'webhooks esgotaram')} as tentativas. O conteúdo pode estar correto e ter sido aplicado só em parte. Reprocesse antes de arquivar.`,
    refused: (count, all) => `Não foi possível concluir ${number(count)} de ${number(all)}.`,
    waiting: (count) => `${number(count)} ainda na fila`,
    unchanged: (count, all) => (all === 1 ? 'Nada mudou' : `${number(count)} sem alteração`),
    overtaken: (count, all) =>
      `${all === 1 ? 'Não realizado' : counted(count, 'não realizado')}, porque a situação mudou nesse meio-tempo`,
    why: {
      UNCHANGED: 'A posição já registra o mesmo, ou há notificações mais recentes.',
      STALE: 'Há notificações mais recentes, que prevalecem.',
      IGNORED: 'Este tipo de notificação não gera ação.',
    },
    meanwhile: 'Não é possível prosseguir, porque a situação mudou nesse meio-tempo.',
    changedAt: (time) => `Uma notificação alterou a posição em ${time}.`,
    lookAgain: 'Nada foi feito: a situação mudou desde que foi exibida. Confira de novo.',
    willChange: 'O que vai mudar',
    andMore: (count) => `E mais ${number(count)}.`,
    inReceived: 'Total recebido',
    inOwed: 'Saldo a receber',
    wouldFail: 'Este conteúdo também não pode ser lido, e a importação falharia.',
    nothing: {
      overtaken: 'Nada mudaria: notificações mais recentes prevalecem ou já registram o mesmo.',
      today: 'Nada mudaria nos valores de hoje.',
    },
    open: 'Abrir',
    verbs: {
      replay: {
        name: 'Reprocessar',
        question: (count) => `Reprocessar ${counted(count, 'webhook')}?`,
        explanation:
          'Cada um é processado de novo com o perfil atual. Nada é aplicado em duplicidade e nenhuma posição retrocede.',
        done: (count) => counted(count, 'processado'),
        failed: (count) => `${counted(count, 'falhou', 'falharam')} de novo`,
      },
      dismiss: {
        name: 'Arquivar',
        question: (count) => `Arquivar ${counted(count, 'webhook')}?`,
        explanation:
          'Cada um continua guardado como falha e deixa de contar para o alarme. Ainda pode ser reprocessado.',
        done: (count) => counted(count, 'arquivado'),
      },
      accept: {
        name: 'Aceitar',
        question: () => 'Aceitar este retrocesso?',
        explanation:
          'Tudo o que este webhook informa passa a valer, mesmo que a posição já estivesse mais adiantada. Valores dados como recebidos podem ser estornados, e os sistemas assinantes são avisados.',
        done: () => 'Aceito e aplicado',
        failed: () => 'Aceito, mas o processamento falhou',
      },
      acceptDiscrepancy: {
        name: 'Aceitar',
        question: () => 'Aceitar este retrocesso?',
        explanation:
          'O status que chegou por último passa a valer, só para este item. Os sistemas assinantes são avisados.',
        done: () => 'Aceito e aplicado',
        failed: () => 'Aceito, mas o processamento falhou',
      },
      report: {
        name: 'Informar',
        question: () => 'Informar o que aconteceu com esta UR',
        explanation: 'Para o que você apurou com a VeFlow ou com o banco. Vale na data informada e pode ser anulado.',
        done: () => 'Informe registrado',
        failed: () => 'Informe registrado, mas o processamento falhou',
      },
      void: {
        name: 'Anular',
        question: () => 'Anular este webhook?',
        explanation: 'Ele deixa de valer em definitivo, nos valores de hoje e nos passados. O registro permanece.',
        done: () => 'Anulado',
        failed: () => 'Não foi possível anular',
      },
      dismissRepeat: {
        name: 'Descartar',
        question: () => 'Descartar este reenvio?',
        explanation: 'Ele fica marcado como analisado e não é aplicado. Ainda pode ser importado.',
        done: () => 'Reenvio descartado',
      },
      import: {
        name: 'Importar',
        question: () => 'Importar este reenvio?',
        explanation: 'Ele se torna um webhook próprio, ordenado pela hora em que chegou. O original não muda.',
        done: () => 'Importado e processado',
        failed: () => 'Importado, mas o processamento falhou',
      },
      dismissDiscrepancy: {
        name: 'Arquivar',
        question: () => 'Arquivar esta divergência?',
        explanation: 'Nenhum valor muda. Ela só reabre se houver uma nova ocorrência.',
        done: () => 'Divergência arquivada',
      },
    },
  },

  search: {
    title: 'Buscar',
    placeholder: 'Buscar por ID',
    nothing: 'Nada encontrado com este ID',
    hint: 'Informe o ID completo de um contrato, agenda, cobrança, webhook ou UR de contrato, ou uma Idempotency-Key.',
  },

  welcome: {
    title: 'Nenhum webhook recebido ainda',
    local: 'Cole isto em um terminal. O comando importa um contrato fictício, que aparece aqui em segundos.',
    localSenders: 'A URL e o token para o remetente estão no terminal que iniciou este servidor.',
    signedIn: 'Assim que a VeFlow tiver a URL e o token deste ambiente, a primeira notificação aparece aqui.',
    deployed:
      'Este comando mostra a URL e o token a informar à VeFlow. A primeira notificação aparece aqui em segundos.',
  },
};

export const portuguese: Language = { locale, format, words };
