import {
  CognitoIdentityProvider,
  paginateListUsers,
  paginateListUsersInGroup,
} from '@aws-sdk/client-cognito-identity-provider';
import { ROLES, type Role } from '../../domain/api/route.ts';
import { OUTPUTS, outputAt } from '../../lib/names.ts';
import type { Target } from './target.ts';

/** The people of a stack's Cognito pool. A person's user name is their e-mail address, and their role is a group. */
export function userPool({ awsConfig, outputs }: Pick<Target, 'awsConfig' | 'outputs'>) {
  const UserPoolId = outputAt(outputs, OUTPUTS.userPool);
  if (!UserPoolId) throw new Error('This stack has no user pool. Only one deployed with `console: true` does.');
  const client = new CognitoIdentityProvider(awsConfig);

  async function setRole(Username: string, role: Role): Promise<void> {
    await client.adminAddUserToGroup({ UserPoolId, Username, GroupName: role });
    for (const GroupName of ROLES.filter((other) => other !== role))
      await client.adminRemoveUserFromGroup({ UserPoolId, Username, GroupName });
  }

  async function add(Username: string, role: Role): Promise<void> {
    // Only a verified address can be sent a code to reset a password.
    const UserAttributes = [
      { Name: 'email', Value: Username },
      { Name: 'email_verified', Value: 'true' },
    ];
    await client.adminCreateUser({ UserPoolId, Username, UserAttributes, DesiredDeliveryMediums: ['EMAIL'] });
    await setRole(Username, role);
  }

  async function list() {
    const roles = new Map<string | undefined, Role>();
    for (const GroupName of ROLES)
      for await (const { Users = [] } of paginateListUsersInGroup({ client }, { UserPoolId, GroupName }))
        for (const { Username } of Users) roles.set(Username, GroupName);
    return (await Array.fromAsync(paginateListUsers({ client }, { UserPoolId })))
      .flatMap(({ Users = [] }) => Users)
      .map(({ Username: email = '', UserStatus: status }) => ({ email, role: roles.get(email) ?? null, status }))
      .sort((a, b) => a.email.localeCompare(b.email));
  }

  return { add, list, setRole, remove: (Username: string) => client.adminDeleteUser({ UserPoolId, Username }) };
}
