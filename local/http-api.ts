import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { unescape as unescapeLeniently } from 'node:querystring';
import { type Answer, fitsLambda, json, LAMBDA_PAYLOAD_BYTES } from '../lambdas/http/answers.ts';
import type { RoutePlan } from './blueprint.ts';
import type { Invoke } from './function-host.ts';
import type { VerifiedToken } from './jwt-authorizer.ts';
import { LOCAL_ACCOUNT } from './local-aws.ts';

// What API Gateway's HTTP API does between a request and a function.

const LOCAL_OPERATOR = `arn:aws:iam::${LOCAL_ACCOUNT}:user/local`;

/** Nothing is signed here, so a request may name the IAM caller that the gateway would have found. */
export const CALLER_HEADER = 'x-local-caller';

export const TOO_LARGE = json(413, { message: 'Request Entity Too Large' });

export interface HttpRequest {
  readonly method: string;
  readonly url: string;
  readonly headers: Record<string, string>;
  readonly body: Buffer;
}

export interface Match {
  readonly route: RoutePlan;
  readonly pathParameters: Record<string, string>;
}

/** The path is decoded before it is matched, as on AWS, so `%2F` is a slash. Greedy routes come last, the longest first. */
export function matchRoute(routes: readonly RoutePlan[], method: string, url: string): Match | undefined {
  const asked = `${method} ${unescapeLeniently(url.split('?')[0] ?? '')}`;
  const matches = routes.flatMap((route) => {
    const match = route.pattern.exec(asked);
    return match ? { route, pathParameters: { ...match.groups } } : [];
  });
  // The most specific route wins: the one with the fewest variables, and then the longest that takes any rest.
  const greed = ({ route: { key } }: Match) => (key.endsWith('+}') ? 100 + 1 / key.length : key.split('{').length);
  return matches.sort((a, b) => greed(a) - greed(b))[0];
}

/** Undefined as soon as the body is known to be too large for any function. */
export function readRequest(request: IncomingMessage): Promise<HttpRequest | undefined> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    request.on('error', reject).on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > LAMBDA_PAYLOAD_BYTES) resolve(undefined);
      else chunks.push(chunk);
    });
    request.on('end', () => {
      const headers = Object.entries(request.headersDistinct).map(([name, values = []]) => [name, values.join(',')]);
      const { method = '', url = '' } = request;
      resolve({ method, url, headers: Object.fromEntries(headers), body: Buffer.concat(chunks) });
    });
  });
}

export function eventOf({ route, pathParameters }: Match, request: HttpRequest, jwt?: VerifiedToken) {
  const { method, url, headers, body } = request;
  const [rawPath, ...query] = url.split('?');
  // As on AWS, this replaces the bytes that are not UTF-8.
  const isText = /^text\/|json|xml/i.test(headers['content-type'] ?? '');
  return {
    version: '2.0',
    routeKey: route.key,
    rawPath,
    rawQueryString: query.join('?'),
    headers,
    pathParameters,
    requestContext: {
      requestId: randomUUID(),
      timeEpoch: Date.now(),
      http: { method, path: rawPath, sourceIp: '127.0.0.1' },
      ...(route.needsIam && { authorizer: { iam: { userArn: headers[CALLER_HEADER] ?? LOCAL_OPERATOR } } }),
      ...(jwt && { authorizer: { jwt } }),
    },
    ...(body.length > 0 && { body: body.toString(isText ? 'utf8' : 'base64') }),
    isBase64Encoded: body.length > 0 && !isText,
  };
}

export async function callFunction(invoke: Invoke, match: Match, request: HttpRequest): Promise<Answer> {
  const checked = await match.route.checkToken?.(request.headers.authorization, match.route.scopes);
  if (checked && 'statusCode' in checked) return checked;
  const event = eventOf(match, request, checked);
  if (!fitsLambda(event)) return TOO_LARGE;
  const answer = await invoke(event).catch(() => undefined);
  return answer && fitsLambda(answer) ? (answer as Answer) : json(500, { message: 'Internal Server Error' });
}
