import type { APIGatewayEventRequestContextV2, APIGatewayProxyEventV2WithRequestContext } from 'aws-lambda';
import { v5 } from 'uuid';
import type { Today } from '../../domain/api/parameters.ts';
import { type Groups, type Parsed, ROLES, type Role, type Route, type Routes } from '../../domain/api/route.ts';
import { valueAt } from '../../domain/values/fields.ts';
import type { JsonObject } from '../../domain/values/json.ts';
import type { Actor } from '../../domain/webhooks/webhook.ts';
import type { OutOfTime } from '../aws/calls.ts';
import type { Answer } from '../http/answers.ts';
import type { RouteDeps } from '../wiring/stores.ts';

/** Any of the answers that a route declares. Every route may also refuse a parameter. */
type AnswerIn<Declared extends Route['answers']> =
  | { [Status in keyof Declared & number]: Answer<Status, Parsed<Declared[Status]>> }[keyof Declared & number]
  | Answer<400, never>;

/** What a request holds, once the route's schemas have checked it. */
interface Checked<Params, Query, Body> {
  readonly params: Params;
  readonly query: Query;
  readonly body: Body;
  /** For whatever it makes. */
  readonly id: string;
  readonly actor: Actor;
  readonly outOfTime: OutOfTime;
  readonly request: OperatorRequest;
}

export type Input<Of extends Route> = Checked<Parsed<Of['params']>, Parsed<Of['query']>, Parsed<Of['body']>>;

export type Handler<Of> = Of extends Route
  ? (deps: RouteDeps, input: Input<Of>) => Promise<AnswerIn<Of['answers']>>
  : never;

/** One for each route of a feature. The compiler holds each to its route's schemas. */
export type Handlers<Feature extends (today: Today) => Routes> = {
  readonly [Key in keyof ReturnType<Feature>]: Handler<ReturnType<Feature>[Key]>;
};

export type OperatorRequest = APIGatewayProxyEventV2WithRequestContext<
  APIGatewayEventRequestContextV2 & { authorizer?: { iam?: { userArn: string }; jwt?: object } }
>;

export interface Caller {
  readonly actor: Actor;
  /** Undefined for a person who is in no group that has one. */
  readonly role: Role | undefined;
}

const NAME_CLAIMS = ['email', 'preferred_username', 'upn', 'username', 'sub'];

/** Exactly one token, so that it can only be the one that the gateway verified. */
const ONE_TOKEN = /^(?:bearer +)?[\w-]+\.(?<claims>[\w-]+)\.[\w-]+$/i;

/** Whom the gateway has verified, if anyone. */
export function callerOf({ requestContext, headers }: OperatorRequest, groups: Groups | undefined): Caller | undefined {
  const { iam, jwt } = requestContext.authorizer ?? {};
  // IAM has already allowed this caller this very route.
  if (iam?.userArn) return { actor: { name: iam.userArn, id: v5(iam.userArn, v5.URL) }, role: 'operator' };

  // The gateway's own copy of the claims joins a list with spaces, so "card operator" would read as two groups.
  const encoded = ONE_TOKEN.exec(headers.authorization ?? '')?.groups?.claims;
  if (!jwt || !encoded || !groups) return undefined;
  const claims: JsonObject = JSON.parse(Buffer.from(encoded, 'base64url').toString());
  const name = NAME_CLAIMS.map((claim) => claims[claim]).find((value) => typeof value === 'string' && value !== '');
  if (typeof name !== 'string') return undefined;
  // A claim's own name may have dots, as Auth0's https://example.com/roles does.
  const theirs = [Object.hasOwn(claims, groups.claim) ? claims[groups.claim] : valueAt(claims, groups.claim)].flat();
  return {
    actor: { name, id: v5(`${claims.iss}#${claims.sub ?? name}`, v5.URL) },
    role: ROLES.findLast((role) => groups.names[role]?.some((group) => theirs.includes(group))),
  };
}
