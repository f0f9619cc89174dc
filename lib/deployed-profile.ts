import { isDeepStrictEqual } from 'node:util';
import { Annotations } from 'aws-cdk-lib';
import type { Construct } from 'constructs';
import type { ProfileOverrides } from '../domain/senders/veflow/profile.ts';
import { loadProfile } from './profile-file.ts';

/**
 * The prop, or else the profile in the context, which is the one that `serve` and `check` read.
 * A disagreement is only a warning, because an app may give each of its stages a profile of its own.
 */
export function deployedProfile(scope: Construct, prop: ProfileOverrides | undefined): ProfileOverrides {
  const context: unknown = scope.node.tryGetContext('veflowProfile');
  if (prop === undefined) return loadProfile(context);
  if (context !== undefined && !agree(prop, context)) {
    Annotations.of(scope).addWarningV2(
      'veflow-webhooks:profilesDiffer',
      'The prop veflowProfile is deployed, but `serve` and `check` use the different one in cdk.json. Remove one of them.',
    );
  }
  return prop;
}

function agree(prop: ProfileOverrides, context: unknown): boolean {
  try {
    return isDeepStrictEqual(loadProfile(prop), loadProfile(context));
  } catch {
    return false;
  }
}
