export const [BAKERY, CIELO_CNPJ] = ['11222333000181', '01027058000191'];

/** A custodian's CSV, with no reference date unless `day` is given. */
export function stockFile(rows = [{}], day = undefined) {
  const lines = rows.map(
    ({ merchant = BAKERY, name = 'Padaria', due = '15/03/2027', values = '100,00;90,00;95,00;1,00' }) =>
      [merchant, name, CIELO_CNPJ, due, values, day ?? []].flat().join(';'),
  );
  const headings =
    'DOC_CEDENTE;NOME_CEDENTE;DOC_SACADO;DATA_VENCIMENTO_AJUSTADA;VALOR_NOMINAL;VALOR_AQUISICAO;VALOR_PRESENTE;VALOR_PDD';
  return Buffer.from([day ? `${headings};DATA_REFERENCIA` : headings, ...lines].join('\r\n'));
}
