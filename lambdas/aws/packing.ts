import { brotliCompressSync, brotliDecompressSync, constants, deflateSync, inflateSync } from 'node:zlib';

// A dictionary is text that most small items have, which they then need not hold. It is stored format: with any change
// to one, nothing that was packed with it can be read.

const FORMAT_2_DICTIONARY = Buffer.from(
  [
    '{"specversion":"1.0","id":"","source":"/veflow-webhooks-prod","type":"ur.updated","subject":"contracts//urs/',
    '","time":"","datacontenttype":"application/json","data":{"guid":"","credenciadora":{"cnpj":"","nome":"',
    '"},"arranjo":{"sigla":"","nome":"Mastercard Visa Crédito"},"dataLiquidacao":"20","valorConstituido":,"valorLivre":',
    ',"valorGarantido":,"valorLiquidado":,"tipoValor":1,"status":"Liquidada"}"Em aberto""OPEN""SETTLED""ur.settled"',
    String.raw`{\"contrato\":{\"identificador\":\"{\"guid\":\"\",\"credenciadora\":{\"cnpj\":\"\",\"nome\":\"\"},\"arranjo\":`,
    String.raw`{\"sigla\":\"\"},\"dataLiquidacao\":\"20\",\"valorConstituido\":,\"valorLivre\":,\"valorGarantido\":,`,
    String.raw`\"tipoValor\":1,\"status\":\"Liquidada\"}"concerns":[{"kind":"MISSED","cause":"`,
    '{"state":{"status":null,"data":"","removed":false,"figures":{"dueDate":"20","amountCents":,"receivedCents":0,',
    '"acquirer":"","scheme":""}},"revision":1,"webhookId":"01","updatedAt":"20Z","madeBy":["",0],"event":{"id":"",',
    '"type":"","previousStatus":null,"previousReceivedCents":null},"log":{"statements":[{"kind":"whole","status":null,',
    '"data":"","terms":{"dueDate":"","stage":,"list":,"listSize":},{"kind":"partial"}]},"reading":{"entries":{},"labels":{}}',
  ].join(''),
);

/** That, and the fields of format 3's log, events and positions. */
const FORMAT_3_DICTIONARY = Buffer.concat([
  FORMAT_2_DICTIONARY,
  Buffer.from(
    [
      '{"latest":[{"rank":"","externalProvider":"veflow","externalEventId":""}],"lastRank":"","unfinishedFrom":"',
      '"discrepancies":[{"kind":"MISSED","cause":"20","amountCents":,"opensAfter":"20","foundAt":1}],"restatements":',
      '{"contract":{"status":"SETTLING","stage":3,"list":{"stage":3,"isComplete":true,"webhookId":"01","eventId":"',
      '{"snapshots":[{"rank":""},{"rank":"01","state":{"status":"OPEN","data":{"text":"","byType3":["guid",',
      '"credenciadora","arranjo","dataLiquidacao","valorConstituido","valorLivre","valorGarantido","tipoValor","status"],',
      '"settled":[]},"terms":{"values":{"dueDate":"20","amountCents":,"acquirer":"","acquirerName":"","scheme":""},',
      '"byType3":["dueDate","amountCents","acquirer","acquirerName","scheme"],"lastAmountCents":},',
      '"contract":{"lists":"complete","merchant":{"cnpj":"","name":""}},"removed":false,"steps":[{"status":null,',
      '"dueDate":"20","amountCents":,"receivedCents":0,"released":false,"day":"20","webhookId":"01"}],"wasListed":true,',
      '"listedStatus":"OPEN","reportedAt":1}}],"view":{"status":"SETTLED","dueDate":"20","merchant":"","merchantName":"",',
      '"data":"","removed":false},"revision":2,"webhookId":"01","updatedAt":"20Z","generation":0,"event":{"id":"",',
      '"type":"ur.settled","previousStatus":null,"previousReceivedCents":0,"previousAmountCents":},"months":["20"]}',
    ].join(''),
  ),
]);

/** That, and what format 4 adds. With it a usual UR's item takes one write unit. */
const FORMAT_4_DICTIONARY = Buffer.concat([
  FORMAT_3_DICTIONARY,
  Buffer.from(
    [
      '"terms":{"known":{"dueDate":"20"},"sinceStatus":["dueDate"],"removed":false,"termsLine":[{"webhookId":"01","day":"20",',
      '"isHeld":true}],"paymentLine":[{"day":"20","status":"SETTLED","cents":,"dayFrom":"GUESS","webhookId":"01"}],"dueDay":"20",',
      '"payments":[{"day":"20"}],"previousPayments":[]},"month":"20"}',
    ].join(''),
  ),
]);

const FORMAT_5_DICTIONARY = Buffer.concat([
  FORMAT_4_DICTIONARY,
  Buffer.from(
    '"amountCents":,"constitutedCents":,"acquirer":"["dueDate","amountCents","constitutedCents","acquirer","acquirerName","scheme"]',
  ),
]);

/** How far back deflate can see. A longer text may repeat itself at a greater distance, which brotli finds. */
const DEFLATE_WINDOW = 32_000;

/** With zlib's own 16 KiB, each small item would leave that much to be collected. */
const chunkSize = 4000;

const [BROTLI, DEFLATED] = [2, 5];
const DICTIONARIES: Record<number, Buffer> = {
  1: FORMAT_2_DICTIONARY,
  3: FORMAT_3_DICTIONARY,
  4: FORMAT_4_DICTIONARY,
  5: FORMAT_5_DICTIONARY,
};

/** DynamoDB bills by size, and what is stored repeats itself. The first byte says how it was compressed. */
export function packText(text: string): Uint8Array {
  if (text.length <= DEFLATE_WINDOW) {
    return Buffer.concat([Buffer.of(DEFLATED), deflateSync(text, { dictionary: FORMAT_5_DICTIONARY, chunkSize })]);
  }
  return Buffer.concat([
    Buffer.of(BROTLI),
    brotliCompressSync(text, { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } }),
  ]);
}

export function unpackText(packed: Uint8Array): string {
  const rest = packed.subarray(1);
  if (packed[0] === BROTLI) return brotliDecompressSync(rest).toString();
  return inflateSync(rest, { dictionary: DICTIONARIES[packed[0] ?? 0], chunkSize }).toString();
}

export const pack = (value: unknown): Uint8Array => packText(JSON.stringify(value));

export const unpack = <T>(packed: Uint8Array): T => JSON.parse(unpackText(packed));
