import { randomUUID } from 'node:crypto';
import { type Command, InvalidArgumentError } from 'commander';
import { ApiError, shortDigest } from '../../client/operator-client.ts';
import type { Acknowledgement } from '../../domain/webhooks/api.ts';
import { Subcommand } from '../command.ts';
import { connectFor, providerOption } from '../input/options.ts';
import { day, webhookId } from '../input/typed.ts';
import { isApproved, type MendOptions, previewOf, readBodyFile } from '../output/preview.ts';
import { printJson } from '../output/print.ts';
import { followOne, repeatOf } from '../output/records.ts';
import { postAsSender } from '../stack/sender.ts';
import type { Connection } from '../stack/target.ts';

interface Options extends MendOptions {
  readonly on?: string;
  readonly reason?: string;
  readonly provider: string;
  readonly key?: string;
}

interface Submission {
  readonly file: string;
  readonly body: Buffer<ArrayBuffer>;
  readonly key: string;
}

function headerValue(text: string): string {
  if (!/^[ -~]+$/.test(text)) throw new InvalidArgumentError('It goes in a header, so it must be plain ASCII.');
  return text;
}

const submitCommand = (name: string, submit: (to: Connection, one: Submission, options: Options) => Promise<object>) =>
  new Subcommand(name)
    .argument('<file...>', 'bodies, in the order that they happened, or - for standard input')
    .addOption(providerOption())
    .option('--key <id>', 'the Idempotency-Key, for a single file (default: a new one)', headerValue)
    .action(async (files: string[], options: Options, command: Command) => {
      if (options.key && files.length > 1)
        throw new Error('--key takes a single file: under one key, the others would count as repeats.');
      const submissions = await Promise.all(
        files.map(async (file) => ({ file, body: await readBodyFile(file), key: options.key ?? randomUUID() })),
      );
      const connection = await connectFor(command);
      const results = [];
      for (const one of submissions) results.push({ file: one.file, ...(await submit(connection, one, options)) });
      if (options.json) printJson(results);
    });

async function followFile({ api }: Connection, { file, body }: Submission, answer: Acknowledgement, options: Options) {
  const { webhookId, duplicate } = answer;
  const result = await followOne(api, file, answer, options);
  if (duplicate && !body.equals(await api.bytes('/webhooks/{webhookId}/payload', { webhookId })))
    throw new Error(`${file} was not applied: webhook ${webhookId} has its event id, and another body.`);
  return result;
}

async function importFile(connection: Connection, one: Submission, options: Options) {
  const { api, name } = connection;
  const { provider, on, reason } = options;
  const request = { provider, on, reason, body: one.body, key: one.key };
  const preview = await previewOf(() => api.dryRun('/imports/{provider}', request)).catch((cause) => {
    const wouldFail = cause instanceof ApiError && cause.status === 422;
    throw wouldFail ? new Error(`${one.file} was not imported, because it would fail`, { cause }) : cause;
  });
  if (!(await isApproved(`Import ${one.file} on ${name}, dated ${on ?? 'today'}?`, preview, options))) return preview;
  const answer = await api.post('/imports/{provider}', request);
  return { ...(await followFile(connection, one, answer, options)), ...preview };
}

const sendFile = async (to: Connection, one: Submission, options: Options) =>
  followFile(to, one, await postAsSender(to, options.provider, one.body, one.key), options);

export const importFiles = () =>
  submitCommand('import', importFile)
    .asksFirst()
    .description('submit notifications that were fetched by hand, under your own identity')
    .option('--on <date>', 'the day on which they count as received (default: today)', day)
    .takesReason()
    .addHelpText('after', '\nA dry run tries each file alone, against the positions as they are now.');

export const send = () =>
  submitCommand('send', sendFile)
    .description('post bodies to the callback URL with its token, as the sender would')
    .waitsFor('each outcome', 60)
    .takesJson();

export const importRepeat = () =>
  new Subcommand('import-repeat', 'apply a body that came under the event id of another, as a webhook of its own')
    .asksFirst()
    .argument('<webhookId>', 'the webhook that it repeated', webhookId)
    .argument('[digest]', 'which one, as `show` lists them, if there are several')
    .takesReason()
    .onStack(async ({ api, name }, id: string, given: string | undefined, options: Options) => {
      const digest = await repeatOf(api, id, given);
      const [label, path] = [shortDigest(digest), '/webhooks/{webhookId}/repeats/{digest}/import'] as const;
      const request = { webhookId: id, digest, body: { reason: options.reason } };
      const preview = await previewOf(() => api.dryRun(path, request));
      const isGoing = await isApproved(`Import ${label} on ${name}?`, preview, options);
      const result = isGoing ? await followOne(api, label, await api.post(path, request), options) : {};
      if (options.json) printJson({ digest, ...result, ...preview });
    });
