// Made-up notifications in the default profile, for the demo, the tests and the benchmarks.

export const LIFE = ['Registrando', 'Aguardando liquidação', 'Em liquidação', 'Liquidado'] as const;

/** About the size of a real one: 310 bytes with a GUID. */
export function ur(guid: string, fields: object = {}) {
  return {
    guid,
    credenciadora: { cnpj: '12ABC34501DE35', nome: 'Adquirente Exemplo de Meios de Pagamento S.A.' },
    arranjo: { sigla: 'VCC', nome: 'Visa Crédito' },
    dataLiquidacao: '2027-04-15',
    valorConstituido: 2480.91,
    valorLivre: 480.44,
    valorGarantido: 2000.47,
    tipoValor: 1,
    ...fields,
  };
}

export function contractUpdated(
  identificador: string,
  status: string | number,
  titulos?: object[],
  fields: object = {},
) {
  return { tipoNotificacao: 2, contrato: { identificador, status, ...fields }, titulos };
}

export function ursReconciled(identificador: string, titulos: object[]) {
  return { tipoNotificacao: 3, contrato: { identificador }, titulos };
}
