import {
  AdminAddUserToGroupCommand,
  AdminCreateUserCommand,
  AdminDeleteUserCommand,
  AdminRemoveUserFromGroupCommand,
  CognitoIdentityProviderClient,
  paginateListUsers,
  paginateListUsersInGroup,
  type UserType,
} from '@aws-sdk/client-cognito-identity-provider';
import { ROLES, type Role } from '../../domain/api/route.ts';
import { OUTPUTS, outputAt } from '../../lib/names.ts';
import type { Target } from './target.ts';

/** The people of a stack's Cognito pool. A person's user name is their e-mail address, and their role is a group. */
export function userPool({ awsConfig, outputs }: Pick<Target, 'awsConfig' | 'outputs'>) {
  const UserPoolId = outputAt(outputs, OUTPUTS.userPool);
  if (!UserPoolId) throw new Error('This stack has no user pool. Only one deployed with `console: true` does.');
  const client = new CognitoIdentityProviderClient(awsConfig);

  async function setRole(Username: string, role: Role): Promise<void> {
    await client.send(new AdminAddUserToGroupCommand({ UserPoolId, Username, GroupName: role }));
    for (const GroupName of ROLES.filter((other) => other !== role)) {
      await client.send(new AdminRemoveUserFromGroupCommand({ UserPoolId, Username, GroupName }));
    }
  }

  return {
    setRole,

    async add(Username: string, role: Role): Promise<void> {
      // Only a verified address can be sent a code to reset a password.
      const UserAttributes = [
        { Name: 'email', Value: Username },
        { Name: 'email_verified', Value: 'true' },
      ];
      await client.send(
        new AdminCreateUserCommand({ UserPoolId, Username, UserAttributes, DesiredDeliveryMediums: ['EMAIL'] }),
      );
      await setRole(Username, role);
    },

    async remove(Username: string): Promise<void> {
      await client.send(new AdminDeleteUserCommand({ UserPoolId, Username }));
    },

    async list() {
      const roles = new Map<string | undefined, Role>();
      for (const GroupName of ROLES) {
        const members = await usersIn(paginateListUsersInGroup({ client }, { UserPoolId, GroupName }));
        for (const { Username } of members) roles.set(Username, GroupName);
      }
      const people = await usersIn(paginateListUsers({ client }, { UserPoolId }));
      return people
        .map(({ Username = '', UserStatus }) => ({
          email: Username,
          role: roles.get(Username) ?? null,
          status: UserStatus,
        }))
        .sort((a, b) => a.email.localeCompare(b.email));
    },
  };
}

async function usersIn(pages: AsyncIterable<{ Users?: UserType[] }>): Promise<UserType[]> {
  return (await Array.fromAsync(pages)).flatMap(({ Users = [] }) => Users);
}
