import { createRemoteJWKSet, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from 'jose';
import { discoveryOf } from '../lambdas/console/discovery.ts';
import { type Answer, json } from '../lambdas/http/answers.ts';

// API Gateway's JWT authorizer, by the rules that AWS documents.

export interface AuthorizerPlan {
  readonly Issuer: string;
  readonly Audience: readonly string[];
}

/** What the function is told of a token that has passed. */
export interface VerifiedToken {
  readonly claims: Record<string, string>;
  readonly scopes: string[];
}

type JwtAuthorizer = (header: string | undefined, scopes: readonly string[]) => Promise<VerifiedToken | Answer>;

export function jwtAuthorizer({ Issuer, Audience }: AuthorizerPlan): JwtAuthorizer {
  const discover = discoveryOf(Issuer);
  let keys: JWTVerifyGetKey | undefined;

  async function verify(token: string): Promise<JWTPayload | undefined> {
    keys ??= createRemoteJWKSet(new URL((await discover()).jwks_uri));
    const { payload, protectedHeader } = await jwtVerify(token, keys, {
      issuer: Issuer,
      algorithms: ['RS256', 'RS384', 'RS512'],
      requiredClaims: ['exp'],
    });
    const audiences = [payload.aud ?? payload.client_id].flat();
    const isForUs = Audience.some((audience) => audiences.includes(audience));
    const isIssued = (payload.iat ?? 0) <= Date.now() / 1000;
    return protectedHeader.kid && isForUs && isIssued ? payload : undefined;
  }

  return async (header = '', required) => {
    const payload = await verify(header.replace(/^bearer /i, '')).catch(() => undefined);
    if (!payload) return json(401, { message: 'Unauthorized' });
    const scopes = [payload.scope ?? payload.scp ?? []].flat().flatMap((scope) => String(scope).split(' '));
    if (!required.some((scope) => scopes.includes(scope))) return json(403, { message: 'Forbidden' });
    const claims = Object.entries(payload).map(([name, value]) => [
      name,
      Array.isArray(value) ? `[${value.join(' ')}]` : String(value),
    ]);
    return { claims: Object.fromEntries(claims), scopes };
  };
}
