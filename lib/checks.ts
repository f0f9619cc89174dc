import { Token, Validations } from 'aws-cdk-lib';
import type { Construct } from 'constructs';

/** Tells cdk-nag why one of its rules does not apply here. */
export function acknowledge(scope: Construct, rule: string, reason: string): void {
  Validations.of(scope).acknowledge({ id: `AwsSolutions-${rule}`, reason });
}

/** Throws on a prop that is not valid. A token has no value until the deploy, so it passes. */
export function check(name: string, value: unknown, isValid: boolean, allowed: string): void {
  if (!isValid && !Token.isUnresolved(value)) {
    throw new Error(`${name} must be ${allowed}, but is ${JSON.stringify(value)}`);
  }
}

export function checkWhole(name: string, value: number | undefined, least: number, most: number, note = ''): void {
  const isValid = value === undefined || (Number.isInteger(value) && value >= least && value <= most);
  check(name, value, isValid, `a whole number from ${least} to ${most}${note}`);
}

export function checkText(name: string, value: string | undefined, pattern: RegExp, allowed: string): void {
  check(name, value, value === undefined || pattern.test(value), allowed);
}

/** The compiler misses a misspelt prop in JavaScript, in a spread, and wherever types are only stripped. */
export function checkKeys(name: string, value: object | undefined, known: readonly string[]): void {
  const unknown = Object.keys(value ?? {}).find((key) => !known.includes(key));
  if (unknown) throw new Error(`${name} has no prop "${unknown}". Its props are ${known.join(', ')}`);
}

/** The names of a type's props. The compiler refuses a list that has one too few or too many. */
export function keysOf<Props>(keys: Record<keyof Props, true>): string[] {
  return Object.keys(keys);
}

/** Lambda's limit on all of a function's variables. */
const ENVIRONMENT_BYTES = 4096;

// The ingress has the most. Names and ARNs are made only at deploy, so these two are generous.
const OTHER_VARIABLES_BYTES = 1000;
const BYTES_PER_SECRET = 190;

/** A setting that shares a function's environment with the profile, and with the ARNs of some secrets. */
export function checkEnvironmentSize(name: string, setting: object, profile: object, secrets: number): void {
  // Lambda measures the variables as JSON, in which each of their quotes takes two bytes.
  const bytesOf = (value: object) => Buffer.byteLength(JSON.stringify(JSON.stringify(value)));
  const excess =
    OTHER_VARIABLES_BYTES + secrets * BYTES_PER_SECRET + bytesOf(profile) + bytesOf(setting) - ENVIRONMENT_BYTES;
  if (Object.keys(setting).length > 0 && excess > 0) {
    throw new Error(
      `${name} is ${excess} bytes more than fits in a function's environment of 4 KB. ` +
        `It takes its JSON and ${BYTES_PER_SECRET} bytes for each secret, and veflowProfile takes ${bytesOf(profile)}`,
    );
  }
}
