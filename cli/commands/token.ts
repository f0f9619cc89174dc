import { setTimeout as sleep } from 'node:timers/promises';
import { Argument } from 'commander';
import type { Query } from '../../client/operator-client.ts';
import { API_TOKEN_NAME } from '../../domain/fetch/answer.ts';
import type { Auth } from '../../domain/senders/provider.ts';
import { NEW_TOKEN_DELAY_MS, type Tokens } from '../../domain/senders/tokens.ts';
import { OUTPUTS, outputAt, pascalCase } from '../../lib/names.ts';
import { Subcommand } from '../command.ts';
import { readBodyFile } from '../output/preview.ts';
import { printFields, remark, terminal } from '../output/print.ts';
import { authOf, callbackUrl, givenSecret, newSecret, notSet, tokenSecret } from '../stack/sender.ts';
import type { Target } from '../stack/target.ts';

interface Sender {
  readonly name: string;
  readonly auth: Auth;
  /** Undefined until a configured sender is given its first. */
  readonly tokens: Tokens | undefined;
}

/** Gives the tokens that the sender is to have, and what to tell the operator once they are stored. */
type Step = (sender: Sender, options: Query) => Promise<{ tokens: Tokens; advice?: string }>;

const subcommand = (name: string, description: string, step: Step) =>
  new Subcommand(name, description)
    .addArgument(step === set ? new Argument('<provider>') : new Argument('[provider]').default('veflow'))
    .answers(async (stack, provider: string, options: Query) => {
      if (isApi(stack, provider)) return setApiToken(stack, step);
      const secret = tokenSecret(stack, provider);
      const before = await secret.read();
      const { tokens, advice } = await step({ name: provider, auth: authOf(stack, provider), tokens: before }, options);
      if (tokens !== before) await secret.write(tokens);
      // Until the ingress has read a new token, it could answer that with a 401, which VeFlow does not retry.
      if (![before?.current, before?.previous].includes(tokens.current)) await sleep(NEW_TOKEN_DELAY_MS);
      // A secret that was piped in must not end up in a terminal or a job's log.
      const shown = step === set ? {} : { current: tokens.current, previous: tokens.previous ?? null };
      const result = { url: callbackUrl(stack, provider), ...shown };
      printFields(result);
      if (advice) remark(advice);
      return result;
    });

/** Whether a name means VeFlow's API. `veflow-api` would find the same secret, unless a sender has that name. */
const isApi = ({ outputs }: Target, name: string) =>
  pascalCase(name) === pascalCase(API_TOKEN_NAME) && !outputAt(outputs, OUTPUTS.callbackUrl(name));

async function setApiToken(target: Target, step: Step) {
  if (!outputAt(target.outputs, OUTPUTS.tokenSecret(API_TOKEN_NAME)))
    throw new Error('This stack has no setting veflowApi.');
  const why = 'VeFlow issues this token, and only the function that asks VeFlow may read it.';
  if (step !== set) throw new Error(`${why} Replace it with \`token set ${API_TOKEN_NAME}\`.`);
  const text = new TextDecoder().decode(await pasted());
  const current = text.trim().replace(/^Bearer( +|$)/i, '');
  if (!/^[!-~]+$/.test(current))
    throw new Error('Standard input must hold the token, as one line of visible ASCII with no spaces.');
  await tokenSecret(target, API_TOKEN_NAME).write({ current });
  remark('The next fetch uses this token.');
  return {};
}

function pasted(): Promise<Uint8Array> {
  if (terminal().stdin.isTTY) remark('Paste the secret, then press Enter and Ctrl-D.');
  return readBodyFile('-');
}

const RETIRE_LATER = 'Retire the previous one when the dashboard shows no more use of it.';
const UNDER_WAY = 'A rotation is under way, and the sender may still use the previous token.';

function replacing(tokens: Tokens | undefined, current: string): Tokens {
  if (tokens?.current === current) return tokens;
  if (tokens?.previous) throw new Error(`${UNDER_WAY} Retire that one first, or run \`token rotate --cancel\`.`);
  return { current, previous: tokens?.current };
}

const show: Step = async ({ name, tokens }) => (tokens ? { tokens } : Promise.reject(notSet(name)));

const set: Step = async ({ auth, tokens: before }) => {
  const tokens = replacing(before, givenSecret(auth, await pasted()));
  return { tokens, advice: tokens.previous && RETIRE_LATER };
};

const rotate: Step = async ({ name, auth, tokens }, { cancel }) => {
  if (!cancel) {
    const advice = `Give the current token to the sender. ${tokens ? RETIRE_LATER : ''}`.trim();
    return { tokens: replacing(tokens, newSecret(auth, name)), advice };
  }
  if (!tokens?.previous) throw new Error('There is no rotation to cancel.');
  const advice = 'The new token stops working within a minute. If the sender has it, give it this one again now.';
  return { tokens: { current: tokens.previous }, advice };
};

const retire: Step = async ({ tokens }) => {
  if (!tokens?.previous) throw new Error('There is no previous token to retire.');
  return { tokens: { current: tokens.current }, advice: 'The previous token stops working within a minute.' };
};

const CANCEL = ['--cancel', 'abandon a rotation: drop the new token, and go back to the old one'] as const;

export const token = () =>
  new Subcommand('token', `show, set, rotate or retire a sender's token, or set ${API_TOKEN_NAME}`)
    .addCommand(subcommand('show', 'show the callback URL and the valid tokens', show))
    .addCommand(subcommand('set', "take the sender's own secret from standard input, and keep the old one valid", set))
    .addCommand(subcommand('rotate', 'make a new token, and keep the old one valid', rotate).option(...CANCEL))
    .addCommand(subcommand('retire', 'stop accepting the previous token', retire));
