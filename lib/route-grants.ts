import { Names } from 'aws-cdk-lib';
import type { HttpApi } from 'aws-cdk-lib/aws-apigatewayv2';
import {
  type IGrantable,
  type IGroup,
  type IPrincipal,
  type IRole,
  type IUser,
  ManagedPolicy,
  Policy,
} from 'aws-cdk-lib/aws-iam';
import { mayCall, type Role } from '../domain/api/route.ts';
import { allRoutes } from '../domain/api/routes.ts';
import { acknowledge } from './checks.ts';

/** In IAM a `*` matches slashes too, so one in place of this id would allow the routes below it. */
const ANY_UUID = '????????-????-????-????-????????????';

/**
 * The ARNs of the routes that a role may call. IAM limits the length of a policy, so where the role may call
 * everything that starts alike, such as `GET/contracts`, one ARN stands for it all.
 */
export function routeArns(api: HttpApi, role: Role): string[] {
  if (role === 'operator') return ['GET', 'POST'].map((method) => api.arnForExecuteApi(method, '/*', '$default'));
  const families = Map.groupBy(allRoutes(), ([key]) => key.split('/', 2).join('/'));
  const patterns = [...families].flatMap(([start, routes]) => {
    const allowed = routes.filter(([, route]) => mayCall(role, route));
    return allowed.length === routes.length
      ? `${start}*`
      : allowed.map(([key]) => key.replace('{webhookId}', ANY_UUID));
  });
  return patterns.map((pattern) => {
    const [method, path] = pattern.split(' ');
    return api.arnForExecuteApi(method, path, '$default');
  });
}

/** A policy of the grantee's for this API alone, so that acknowledging its wildcards hides no others from cdk-nag. */
export function policyFor(grantee: IGrantable, api: HttpApi): IGrantable {
  const identity = grantee.grantPrincipal;
  if (!isIdentity(identity)) return grantee;
  const id = Names.uniqueId(api);
  const existing = identity.node.tryFindChild(id);
  if (existing instanceof Policy || existing instanceof ManagedPolicy) return existing;

  const policy = attachedTo(identity, id, api);
  const reason = "A route's path holds the id of a record or a position, so it can only be named with a wildcard.";
  acknowledge(policy, 'IAM5', reason);
  return policy;
}

/** Inline policies may have 10,240 characters on a role, and only 2,048 on a user. A managed one may have 6,144. */
function attachedTo(identity: Identity, id: string, api: HttpApi): Policy | ManagedPolicy {
  if ('userName' in identity) return new ManagedPolicy(identity, id, { users: [identity] });
  if ('groupName' in identity) return new ManagedPolicy(identity, id, { groups: [identity] });
  // Several stages may name one role, and a policy replaces any other of the same name.
  const policy = new Policy(identity, id, { policyName: `veflow-webhooks-${api.apiId}` });
  identity.attachInlinePolicy(policy);
  return policy;
}

type Identity = IRole | IUser | IGroup;

const isIdentity = (principal: IPrincipal): principal is Identity => 'attachInlinePolicy' in principal;
