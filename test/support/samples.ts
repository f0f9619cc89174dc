// Made-up notifications that only tests and benchmarks send.

export function agendaListed(identificador: string, titulos?: object[]) {
  return { tipoNotificacao: 1, agenda: { identificador }, titulos };
}

export function paymentEvent(id: string, event: string, status: string, dateCreated?: string) {
  return { event, dateCreated, payment: { id, status, value: 114.9 } };
}
