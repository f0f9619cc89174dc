/** How custodians head their files, the best first. `Doc cedente` is `DOC_CEDENTE` and `docCedente` too. */
export const CUSTODIAN_HEADINGS = {
  merchant: ['Doc cedente', 'CPF/CNPJ do cedente', 'CedenteCnpjCpf', 'CNPJ do cedente', 'CNPJ cedente'],
  merchantName: ['Nome cedente', 'CedenteNome'],
  acquirer: [
    'Doc sacado',
    'CPF/CNPJ do devedor',
    'SacadoCnpjCpf',
    'CNPJ do sacado',
    'CNPJ sacado',
    'CNPJ da credenciadora',
  ],
  acquirerName: ['Nome sacado', 'Nome do sacado', 'Nome do devedor', 'SacadoNome'],
  dueDate: [
    'Data vencimento ajustada',
    'Data de vencimento da parcela',
    'Data vencimento',
    'Data vencimento original',
    'Data de vencimento original da parcela',
  ],
  amountCents: ['Valor nominal', 'Valor no vencimento'],
};
