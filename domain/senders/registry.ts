import { billing } from './billing/provider.ts';
import { configured, type Senders } from './configured.ts';
import { NO_ACTION, type Provider } from './provider.ts';
import type { ProfileOverrides } from './veflow/profile.ts';
import { veflow } from './veflow/provider.ts';

/** Every sender, by the name in its callback URL. */
export function createProviders(veflowProfile: ProfileOverrides = {}, senders: Senders = {}) {
  return {
    ...Object.fromEntries(Object.entries(senders).map(([name, props]) => [name, configured(name, props)])),
    veflow: veflow(veflowProfile),
    billing_interface: billing,
  } satisfies Record<string, Provider>;
}

/** The senders that have a reader, and so positions. */
export type ProviderName = keyof ReturnType<typeof createProviders>;

export type Providers = Readonly<Record<string, Provider>>;

export const PROVIDER_NAMES = Object.keys(createProviders()) as ProviderName[];

export const actionsOf = ({ actions }: Provider): string[] => [...actions, NO_ACTION];

/** Every value of `actionType`. */
export const actionTypes = (): string[] => [...new Set(Object.values(createProviders()).flatMap(actionsOf))];

/** A stored record can name a provider that this release lacks. */
export function named<T>(byProvider: Readonly<Record<string, T>>, name: string): T {
  const found = byProvider[name];
  if (!found) throw new Error(`this release has no provider ${name}`);
  return found;
}
