import type { APIGatewayProxyEventV2 } from 'aws-lambda';
import { named } from '../../domain/senders/registry.ts';
import { type Answer, bodyOf, json, LAMBDA_PAYLOAD_BYTES, problem } from '../http/answers.ts';
import { proofIn, type TokenCheck } from './proofs.ts';
import { type ReceiveDeps, receive } from './receive.ts';

const CALLBACK_PATH = /^\/webhook\/([\w-]+)(?:\/+(.*))?$/;

/** Answers `POST /webhook/{provider}`. Only the path and the proof can earn a 4xx, because VeFlow never retries one. */
export async function answerSender(
  deps: ReceiveDeps,
  tokenChecks: ReadonlyMap<string, TokenCheck>,
  request: APIGatewayProxyEventV2,
): Promise<Answer> {
  const { telemetry } = deps;
  const [, provider = '', below] = CALLBACK_PATH.exec(request.rawPath) ?? [];
  const checkToken = tokenChecks.get(provider);
  const { headers, requestContext } = request;
  const { sourceIp } = requestContext.http;
  if (!checkToken || (below && !named(deps.providers, provider).takesAnyPath)) {
    // The path is not logged, because a sender that was set up wrongly may have put its token there.
    const tokenPresent = headers.authorization !== undefined;
    telemetry.warn('wrong path', { tokenPresent, sourceIp });
    telemetry.measure('intake', {}, { WrongPaths: 1 });
    return problem(404, 'There is no such callback. Post to /webhook/ and the name of the provider.');
  }

  const { auth } = named(deps.providers, provider);
  const body = bodyOf(request);
  const proof = await proofIn(auth, headers, body);
  const verdict = await checkToken(proof);
  if (verdict === 'unverifiable') return problem(503, 'The token could not be checked. Try again.');
  if (verdict === 'wrong') {
    telemetry.warn('delivery refused', { provider, tokenPresent: proof !== undefined, sourceIp });
    telemetry.measure('delivery', { provider }, { Unauthorized: 1 });
    // Some clients send Basic credentials only once they are asked for them.
    const challenge = auth.type === 'basic' ? 'Basic realm="webhooks"' : 'Bearer';
    const refusal = problem(401, 'The token or signature is missing, wrong or too old.');
    return { ...refusal, headers: { ...refusal.headers, 'www-authenticate': challenge } };
  }
  if (verdict === 'previous') telemetry.measure('delivery', { provider }, { PreviousTokenUses: 1 });

  const acknowledgement = await receive(deps, { provider, headers, body, receivedAt: requestContext.timeEpoch });
  // The gateway may leave no trace of a body that it refuses, so the warning has to come before that.
  const bytes = Buffer.byteLength(JSON.stringify(request.body ?? ''));
  if (bytes > 0.8 * LAMBDA_PAYLOAD_BYTES) {
    telemetry.warn('a body is near the limit', { webhookId: acknowledgement.webhookId, provider, bytes });
    telemetry.measure('intake', {}, { LargeBodies: 1 });
  }
  return json(200, acknowledgement);
}
