import { hash } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import aws4 from 'aws4';
import { download, json, problem } from '../../lambdas/http/answers.ts';
import { CALLER_HEADER } from '../../local/http-api.ts';
import { listenOnLoopback } from '../../local/loopback.ts';

const identity = (name, arn) => ({
  arn,
  accessKeyId: `AKID${name.toUpperCase()}`,
  secretAccessKey: `${name}-secret`,
  sessionToken: `${name}-session`,
});
export const IDENTITIES = {
  onCall: identity('oncall', 'arn:aws:iam::123456789012:user/on-call'),
  finance: identity('finance', 'arn:aws:sts::123456789012:assumed-role/Finance/treasury'),
};
const REGION = 'sa-east-1';

/** Checks a signature with aws4, which shares no code with the signer under test. */
function isSigned({ method, url, headers }, body, service, credentials) {
  const names = /SignedHeaders=([^,]+)/.exec(headers.authorization)?.[1].split(';') ?? [];
  const signed = Object.fromEntries(names.map((name) => [name, headers[name]]));
  const claimed = headers['x-amz-content-sha256'];
  const extraHeadersToInclude = Object.fromEntries(names.map((name) => [name, true]));
  const request = {
    method,
    path: url,
    headers: signed,
    body,
    service,
    region: REGION,
    doNotModifyHeaders: true,
    extraHeadersToInclude,
  };
  const signer = new aws4.RequestSigner(request, credentials);
  signer.datetime = headers['x-amz-date'];
  const bodyIsCovered = !claimed || claimed === hash('sha256', body);
  return bodyIsCovered && names.includes('x-amz-security-token') && signer.authHeader() === headers.authorization;
}

/** What an index that is `lagMs` behind would leave out: a new record by its id, and a changed one from a search. */
function lagging(path, answer, lagMs) {
  const isIndexed = (time) => Date.parse(time) <= Date.now() - lagMs;
  const { pathname, searchParams } = new URL(path, 'http://127.0.0.1');
  const body = () => JSON.parse(Buffer.from(answer.body, 'base64'));
  if (pathname === '/webhooks' && !searchParams.has('externalEventId')) {
    const { items, nextCursor } = body();
    return json(200, { items: items.filter(({ updatedAt }) => isIndexed(updatedAt)), nextCursor });
  }
  const isTooNew = /^\/webhooks\/[^/]+$/.test(pathname) && !isIndexed(body().createdAt);
  return isTooNew ? problem(404, 'There is no such webhook.') : answer;
}

/** Stands in for CloudFormation and for API Gateway's IAM check, in front of a local runtime. `outputs` may change. */
export async function startSignedStage(local, { indexLagMs = 0, outputs: given = {} } = {}) {
  const xml = (statusCode, body) => ({ statusCode, headers: {}, body });
  const refusal = (statusCode, code, message) =>
    xml(statusCode, `<ErrorResponse><Error><Code>${code}</Code><Message>${message}</Message></Error></ErrorResponse>`);

  const gateway = await listenOnLoopback(0, async (request) => {
    const body = await buffer(request);
    const caller = Object.values(IDENTITIES).find((credentials) => isSigned(request, body, 'execute-api', credentials));
    if (!caller) return json(403, { message: 'Forbidden' });
    const headers = { 'idempotency-key': request.headers['idempotency-key'] ?? '', [CALLER_HEADER]: caller.arn };
    const response = await fetch(local.url + request.url, {
      method: request.method,
      headers,
      body: body.length > 0 ? body : undefined,
      redirect: 'manual',
    });
    const location = response.headers.get('location');
    const answer = {
      ...download(await response.bytes()),
      statusCode: response.status,
      headers: location ? { location } : {},
    };
    return indexLagMs > 0 && response.status === 200 ? lagging(request.url, answer, indexLagMs) : answer;
  });

  const cloudFormation = await listenOnLoopback(0, async (request) => {
    const stack = new URLSearchParams(String(await buffer(request))).get('StackName');
    if (request.headers['x-amz-security-token'] === 'expired')
      return refusal(403, 'ExpiredToken', 'The security token included in the request is expired');
    if (stack !== 'veflow-webhooks-prod')
      return refusal(400, 'ValidationError', `Stack with id ${stack} does not exist`);
    const outputs = {
      ...local.outputs,
      WebhooksOperatorUrl: gateway.url,
      WebhooksVeflowCallbackUrl: `${local.url}/webhook/veflow`,
      ...given,
    };
    const members = Object.entries(outputs).map(
      ([key, value]) => `<member><OutputKey>${key}</OutputKey><OutputValue>${value}</OutputValue></member>`,
    );
    const stacks = `<Stacks><member><Outputs>${members.join('')}</Outputs></member></Stacks>`;
    return xml(
      200,
      `<DescribeStacksResponse><DescribeStacksResult>${stacks}</DescribeStacksResult></DescribeStacksResponse>`,
    );
  });

  const envOf = ({ accessKeyId, secretAccessKey, sessionToken }) => ({
    AWS_REGION: REGION,
    AWS_ACCESS_KEY_ID: accessKeyId,
    AWS_SECRET_ACCESS_KEY: secretAccessKey,
    AWS_SESSION_TOKEN: sessionToken,
    AWS_ENDPOINT_URL: local.awsEndpoint,
    AWS_ENDPOINT_URL_CLOUDFORMATION: cloudFormation.url,
  });

  return {
    env: envOf(IDENTITIES.onCall),
    envOf,
    stop: () => Promise.all([gateway.close(), cloudFormation.close()]),
  };
}
