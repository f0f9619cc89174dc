import { hash } from 'node:crypto';
import { runSimulation } from '@cloud-copilot/iam-simulate';
import { blueprintOf } from '../../local/blueprint.ts';
import { LOCAL_ACCOUNT } from '../../local/local-aws.ts';

/** The statements of each function's role, by the function's name. */
export function statementsOf(template) {
  const roles = new Map(template.all('AWS::Lambda::Function').map(({ id, Role }) => [id, Role]));
  const policies = template.all('AWS::IAM::Policy');
  return Object.fromEntries(
    blueprintOf(template).functions.map(({ id, name }) => [
      name,
      policies
        .filter(({ Roles }) => Roles.includes(roles.get(id)))
        .flatMap(({ PolicyDocument }) => PolicyDocument.Statement),
    ]),
  );
}

const verdicts = new Map();

/** The simulator is slow, and test after test asks it the same. */
export function isAllowed(Statement, { action, resource, context = {} }) {
  const question = hash('sha256', JSON.stringify([Statement, action, resource, context]));
  if (!verdicts.has(question)) verdicts.set(question, simulate(Statement, { action, resource, context }));
  return verdicts.get(question);
}

async function simulate(Statement, { action, resource, context }) {
  const request = {
    principal: `arn:aws:iam::${LOCAL_ACCOUNT}:role/function`,
    action,
    resource: { resource, accountId: LOCAL_ACCOUNT },
    contextVariables: context,
  };
  const identityPolicies = [{ name: 'role', policy: { Version: '2012-10-17', Statement } }];
  const outcome = await runSimulation(
    { request, identityPolicies, serviceControlPolicies: [], resourceControlPolicies: [] },
    {},
  );
  if (outcome.resultType === 'error') throw new Error(`${action} on ${resource}: ${JSON.stringify(outcome.errors)}`);
  return outcome.overallResult === 'Allowed';
}

/** One call of each kind that a policy could tell apart. */
export function distinctCalls(calls) {
  const keyKinds = ({ context }) => [
    ...new Set(
      Object.values(context ?? {})
        .flat()
        .map((key) => key.split(/[#/]/)[0]),
    ),
  ];
  const kindOf = (call) =>
    [call.function, call.action, call.resource.replace(/(:::[^/]+\/\w+).*/, '$1'), keyKinds(call)].join(' ');
  return [...new Map(calls.map((call) => [kindOf(call), call])).values()];
}

export async function deniedCalls(statements, calls) {
  const denied = [];
  for (const call of distinctCalls(calls)) {
    if (!(await isAllowed(statements[call.function], call)))
      denied.push(`${call.function}: ${call.action} on ${call.resource}`);
  }
  return denied;
}
