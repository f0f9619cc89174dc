import { json as readJson } from 'node:stream/consumers';
import { afterAll, expect, test } from 'vitest';
import { userPool } from '../../../cli/stack/user-pool.ts';
import { json } from '../../../lambdas/http/answers.ts';
import { localClientConfig } from '../../../local/local-aws.ts';
import { listenOnLoopback } from '../../../local/loopback.ts';

// A stand-in for Cognito, reached through the real SDK. It gives one user to a page.

const groupsOf = new Map();

function pageOf(names, tokenName, token = '0') {
  const next = Number(token) + 1;
  const Users = names.slice(next - 1, next).map((Username) => ({ Username, UserStatus: 'CONFIRMED' }));
  return { Users, [tokenName]: next < names.length ? String(next) : undefined };
}

const OPERATIONS = {
  AdminCreateUser: ({ Username }) => void groupsOf.set(Username, new Set()),
  AdminDeleteUser: ({ Username }) => void groupsOf.delete(Username),
  AdminAddUserToGroup: ({ Username, GroupName }) => void groupsOf.get(Username).add(GroupName),
  AdminRemoveUserFromGroup: ({ Username, GroupName }) => void groupsOf.get(Username).delete(GroupName),
  ListUsers: ({ PaginationToken }) => pageOf([...groupsOf.keys()], 'PaginationToken', PaginationToken),
  ListUsersInGroup: ({ GroupName, NextToken }) =>
    pageOf(
      [...groupsOf.keys()].filter((name) => groupsOf.get(name).has(GroupName)),
      'NextToken',
      NextToken,
    ),
};

const cognito = await listenOnLoopback(0, async (request) =>
  json(200, OPERATIONS[request.headers['x-amz-target'].split('.')[1]](await readJson(request)) ?? {}),
);
afterAll(cognito.close);
const awsConfig = localClientConfig(cognito.url);

test('people are added, listed, given another role and removed', async () => {
  const pool = userPool({
    awsConfig,
    outputs: { WebhooksOperatorUrl: 'unused', WebhooksUserPoolId: 'us-east-1_pool' },
  });
  for (const name of ['caio', 'bia', 'ana', 'davi']) await pool.add(`${name}@example.com`, 'operator');
  await pool.setRole('bia@example.com', 'viewer');
  await pool.remove('davi@example.com');
  expect((await pool.list()).map(({ email, role }) => `${email} ${role}`)).toEqual([
    'ana@example.com operator',
    'bia@example.com viewer',
    'caio@example.com operator',
  ]);
});

test('a stack with no pool says so', () => {
  expect(() => userPool({ awsConfig, outputs: {} })).toThrow('no user pool');
});
