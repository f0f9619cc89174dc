import { setTimeout as sleep } from 'node:timers/promises';
import { Argument } from 'commander';
import { API_TOKEN_NAME } from '../../domain/fetch/answer.ts';
import type { Auth } from '../../domain/senders/provider.ts';
import { NEW_TOKEN_DELAY_MS, type Tokens } from '../../domain/senders/tokens.ts';
import { OUTPUTS, outputAt, pascalCase } from '../../lib/names.ts';
import { Subcommand } from '../command.ts';
import { readBodyFile } from '../output/preview.ts';
import { type Format, printFields, printJson, remark, terminal } from '../output/print.ts';
import { authOf, givenSecret, newSecret, notSet, tokenSecret } from '../stack/sender.ts';
import type { Target } from '../stack/target.ts';

interface Options extends Format {
  readonly cancel?: boolean;
}

interface Sender {
  readonly name: string;
  readonly auth: Auth;
  /** Undefined until a configured sender is given its first. */
  readonly tokens: Tokens | undefined;
}

interface Result {
  readonly tokens: Tokens;
  readonly advice?: string;
  /** A secret that was piped in must not end up in a terminal or a job's log. */
  readonly isHidden?: true;
}

type Step = (sender: Sender, options: Options) => Result | Promise<Result>;

/** Each subcommand is a change to the tokens, after which they are shown unless it hides them. */
const subcommand = (name: string, description: string, step: Step) =>
  new Subcommand(name, description)
    .addArgument(step === set ? new Argument('<provider>') : new Argument('[provider]').default('veflow'))
    .takesJson()
    .onStack(async (connection, provider: string, options: Options) => {
      if (isApi(connection, provider)) return setApiToken(connection, step, options);
      const secret = tokenSecret(connection, provider);
      const before = await secret.read();
      const sender = { name: provider, auth: authOf(connection, provider), tokens: before };
      const { tokens, advice, isHidden } = await step(sender, options);
      if (tokens !== before) await secret.write(tokens);
      // Until then the ingress could answer it with a 401, which VeFlow does not retry.
      if (![before?.current, before?.previous].includes(tokens.current)) await sleep(NEW_TOKEN_DELAY_MS);
      (options.json ? printJson : printFields)({
        url: connection.callbackUrl(provider),
        ...(!isHidden && { current: tokens.current, previous: tokens.previous ?? null }),
      });
      if (advice) remark(advice);
    });

/** However it is spelt, since `veflow-api` would find the same secret. A sender of that name has a callback. */
const isApi = ({ outputs }: Target, name: string) =>
  pascalCase(name) === pascalCase(API_TOKEN_NAME) && !outputAt(outputs, OUTPUTS.callbackUrl(name));

async function setApiToken(target: Target, step: Step, { json }: Options): Promise<void> {
  if (!outputAt(target.outputs, OUTPUTS.tokenSecret(API_TOKEN_NAME)))
    throw new Error('This stack has no setting veflowApi.');
  if (step !== set)
    throw new Error(
      `VeFlow issues this token, and only the function that asks VeFlow may read it. Replace it with \`token set ${API_TOKEN_NAME}\`.`,
    );
  const current = new TextDecoder()
    .decode(await pasted())
    .trim()
    .replace(/^Bearer( +|$)/i, '');
  if (!/^[!-~]+$/.test(current))
    throw new Error('Standard input must hold the token, as one line of visible ASCII with no spaces.');
  await tokenSecret(target, API_TOKEN_NAME).write({ current });
  if (json) printJson({});
  remark('The next fetch uses this token.');
}

function pasted(): Promise<Uint8Array> {
  if (terminal().stdin.isTTY) remark('Paste the secret, then press Enter and Ctrl-D.');
  return readBodyFile('-');
}

const RETIRE_LATER = 'Retire the previous one when the dashboard shows no more use of it.';

function replacing(tokens: Tokens | undefined, current: string): Tokens {
  if (tokens?.current === current) return tokens;
  if (tokens?.previous) {
    throw new Error(
      'A rotation is under way, and the sender may still use the previous token. Retire that one first, or run `token rotate --cancel`.',
    );
  }
  return { current, previous: tokens?.current };
}

const show: Step = ({ name, tokens }) => {
  if (!tokens) throw notSet(name);
  return { tokens };
};

const set: Step = async ({ auth, tokens: before }) => {
  const tokens = replacing(before, givenSecret(auth, await pasted()));
  return { tokens, advice: tokens.previous && RETIRE_LATER, isHidden: true };
};

const rotate: Step = ({ name, auth, tokens }) => ({
  tokens: replacing(tokens, newSecret(auth, name)),
  advice: `Give the current token to the sender. ${tokens ? RETIRE_LATER : ''}`.trim(),
});

const cancel: Step = ({ tokens }) => {
  if (!tokens?.previous) throw new Error('There is no rotation to cancel.');
  return {
    tokens: { current: tokens.previous },
    advice: 'The new token stops working within a minute. If the sender has it already, give it this one again now.',
  };
};

const retire: Step = ({ tokens }) => {
  if (!tokens?.previous) throw new Error('There is no previous token to retire.');
  return { tokens: { current: tokens.current }, advice: 'The previous token stops working within a minute.' };
};

const rotateOrCancel: Step = (sender, options) => (options.cancel ? cancel : rotate)(sender, options);

export const token = () =>
  new Subcommand('token', `show, set, rotate or retire a sender's token, or set ${API_TOKEN_NAME}`)
    .addCommand(subcommand('show', 'show the callback URL and the valid tokens', show))
    .addCommand(subcommand('set', "take the sender's own secret from standard input, and keep the old one valid", set))
    .addCommand(
      subcommand('rotate', 'make a new token, and keep the old one valid', rotateOrCancel).option(
        '--cancel',
        'abandon a rotation: drop the new token, and go back to the old one',
      ),
    )
    .addCommand(subcommand('retire', 'stop accepting the previous token', retire));
