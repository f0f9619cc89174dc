// What spreadsheets say, in each language.

type Labels = Readonly<Record<string, string | undefined>>;

const english = {
  headings: {
    contractId: 'Contract',
    ownerId: 'Contract or agenda',
    urId: 'UR',
    dueDate: 'Due date',
    day: 'Day',
    month: 'Month',
    age: 'Age',
    standing: 'Standing',
    status: 'Status',
    merchant: 'Merchant',
    merchantName: "Merchant's name",
    acquirer: 'Acquirer',
    acquirerName: "Acquirer's name",
    scheme: 'Scheme',
    removed: 'Removed',
    urs: 'URs',
    unreadable: 'Unreadable',
    amountCents: 'Amount (R$)',
    receivedCents: 'Received (R$)',
    upcomingCents: 'Upcoming (R$)',
    overdueCents: 'Overdue (R$)',
    shortCents: 'Short (R$)',
    owedCents: 'Owed (R$)',
    openingCents: 'Opening (R$)',
    addedCents: 'Added (R$)',
    raisedCents: 'Raised (R$)',
    reducedCents: 'Reduced (R$)',
    releasedCents: 'Released (R$)',
    excessCents: 'Excess (R$)',
    closingCents: 'Closing (R$)',
    constitutedCents: 'Constituted (R$)',
    freeCents: 'Free (R$)',
    effectCents: 'Effect on owed (R$)',
    share: 'Share',
    cause: 'Cause',
    revision: 'Revision',
    webhookId: 'Webhook',
    updatedAt: 'Updated (São Paulo)',
    recordedAt: 'Recorded (São Paulo)',
    data: 'As sent',
  },
  /** Statuses and standings. One that has no label is shown as its code. */
  statuses: {
    OPEN: 'Open',
    UNSETTLED: 'Unsettled',
    PARTIALLY_SETTLED: 'Partially settled',
    CANCELLED: 'Cancelled',
    SETTLED: 'Settled',
    UPCOMING: 'Upcoming',
    OVERDUE: 'Overdue',
    RELEASED: 'Released',
  } as Labels,
  about: {
    name: 'About',
    stack: 'Stack',
    madeAt: 'Made (São Paulo)',
    warning: 'Warning',
    filters: 'Filters',
    noFilters: 'No filters',
  },
  gaps: {
    waiting: (count: number) => `These figures lack ${count} VeFlow webhook${count === 1 ? '' : 's'} still waiting.`,
    failed: (count: number) => `These figures lack ${count} VeFlow webhook${count === 1 ? '' : 's'} that failed.`,
    counting: 'The stack is checking what it must rebuild after a deploy, so these figures may change.',
    rebuilding: (count: number) => `These figures may change. Contracts and agendas still to be rebuilt: ${count}.`,
    notRebuilt: (count: number) =>
      `These figures may be wrong. Contracts and agendas that could not be rebuilt: ${count}.`,
  },
};

export type SheetWords = typeof english;

export type Heading = keyof SheetWords['headings'];

const portuguese: SheetWords = {
  headings: {
    contractId: 'Contrato',
    ownerId: 'Contrato ou agenda',
    urId: 'UR',
    dueDate: 'Vencimento',
    day: 'Dia',
    month: 'Mês',
    age: 'Prazo',
    standing: 'Situação',
    status: 'Status',
    merchant: 'Cedente',
    merchantName: 'Nome do cedente',
    acquirer: 'Credenciadora',
    acquirerName: 'Nome da credenciadora',
    scheme: 'Arranjo',
    removed: 'Saiu da lista',
    urs: 'URs',
    unreadable: 'Dados inválidos',
    amountCents: 'Valor (R$)',
    receivedCents: 'Recebido (R$)',
    upcomingCents: 'A vencer (R$)',
    overdueCents: 'Vencido (R$)',
    shortCents: 'Diferença a menor (R$)',
    owedCents: 'Saldo (R$)',
    openingCents: 'Saldo inicial (R$)',
    addedCents: 'Aquisições (R$)',
    raisedCents: 'Aumentos (R$)',
    reducedCents: 'Reduções (R$)',
    releasedCents: 'Liberado (R$)',
    excessCents: 'Diferença a maior (R$)',
    closingCents: 'Saldo final (R$)',
    constitutedCents: 'Constituído (R$)',
    freeCents: 'Livre (R$)',
    effectCents: 'Efeito no saldo (R$)',
    share: 'Participação',
    cause: 'Causa',
    revision: 'Revisão',
    webhookId: 'Webhook',
    updatedAt: 'Atualização (Brasília)',
    recordedAt: 'Registro (Brasília)',
    data: 'Campos recebidos',
  },
  statuses: {
    OPEN: 'Em aberto',
    UNSETTLED: 'Não liquidada',
    PARTIALLY_SETTLED: 'Liquidada parcialmente',
    CANCELLED: 'Cancelada',
    SETTLED: 'Liquidada',
    UPCOMING: 'A vencer',
    OVERDUE: 'Vencida',
    RELEASED: 'Liberada',
  },
  about: {
    name: 'Sobre',
    stack: 'Ambiente',
    madeAt: 'Gerado em (Brasília)',
    warning: 'Aviso',
    filters: 'Filtros',
    noFilters: 'Sem filtros',
  },
  gaps: {
    waiting: (count) => `Os valores não incluem as notificações da VeFlow em processamento: ${count}.`,
    failed: (count) => `Os valores não incluem as notificações da VeFlow que falharam: ${count}.`,
    counting: 'Os valores podem mudar: o sistema verifica o que deve recalcular após uma implantação.',
    rebuilding: (count) => `Os valores podem mudar. Contratos ou agendas ainda por recalcular: ${count}.`,
    notRebuilt: (count) => `Os valores podem estar errados. Contratos ou agendas cujo recálculo falhou: ${count}.`,
  },
};

export const WORDS = { en: english, pt: portuguese };

export type Language = keyof typeof WORDS;

/** For the command line, whose filters and CSV files have statuses as codes. */
export const CODES: SheetWords = {
  ...english,
  statuses: {},
  gaps: {
    ...english.gaps,
    waiting: (count) => `${english.gaps.waiting(count)} See \`list --status RECEIVED\`.`,
    failed: (count) => `${english.gaps.failed(count)} See \`list --status FAILED\`.`,
  },
};
