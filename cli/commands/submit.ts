import { randomUUID } from 'node:crypto';
import { InvalidArgumentError } from 'commander';
import { ApiError, type OperatorClient } from '../../client/operator-client.ts';
import type { Acknowledgement } from '../../domain/webhooks/api.ts';
import { Subcommand } from '../command.ts';
import { type Options, PROVIDER, type Texts } from '../input/options.ts';
import { day } from '../input/typed.ts';
import { isApproved, previewOf, readBodyFiles } from '../output/preview.ts';
import { followOne } from '../output/records.ts';
import { postAsSender } from '../stack/sender.ts';
import type { Connection } from '../stack/target.ts';

type SubmitOptions = Options & Texts<'on' | 'key'> & { provider: string };
type Submission = { file: string; body: Buffer<ArrayBuffer>; key: string };
type Submit = (stack: Connection, one: Submission, options: SubmitOptions) => Promise<object>;

function headerValue(text: string): string {
  if (!/^[ -~]+$/.test(text)) throw new InvalidArgumentError('It goes in a header, so it must be plain ASCII.');
  return text;
}

const submitCommand = (name: string, description: string, submit: Submit) =>
  new Subcommand(name, description)
    .argument('<file...>', 'bodies, in the order that they happened, or - for standard input')
    .option(...PROVIDER)
    .option('--key <id>', 'the Idempotency-Key, for a single file (default: a new one)', headerValue)
    .answers(async (stack, files: string[], options: SubmitOptions) => {
      if (options.key && files.length > 1)
        throw new Error('--key takes a single file: under one key, the others would count as repeats.');
      const results = [];
      for (const { file, body } of await readBodyFiles(files))
        results.push({ file, ...(await submit(stack, { file, body, key: options.key ?? randomUUID() }, options)) });
      return results;
    });

async function followFile(api: OperatorClient, { file, body }: Submission, answer: Acknowledgement, options: Options) {
  const { webhookId, duplicate } = answer;
  const result = await followOne(api, file, answer, options);
  if (duplicate && !body.equals(await api.bytes('/webhooks/{webhookId}/payload', { webhookId })))
    throw new Error(`${file} was not applied: webhook ${webhookId} has its event id, and another body.`);
  return result;
}

const importFile: Submit = async ({ api, name }, one, options) => {
  const { provider, on, reason } = options;
  const request = { provider, on, reason, body: one.body, key: one.key };
  const preview = await previewOf(() => api.dryRun('/imports/{provider}', request)).catch((cause) => {
    const wouldFail = cause instanceof ApiError && cause.status === 422;
    throw wouldFail ? new Error(`${one.file} was not imported, because it would fail`, { cause }) : cause;
  });
  if (!(await isApproved(`Import ${one.file} on ${name}, dated ${on ?? 'today'}?`, preview, options))) return preview;
  return { ...(await followFile(api, one, await api.post('/imports/{provider}', request), options)), ...preview };
};

const sendFile: Submit = async (stack, one, options) =>
  followFile(stack.api, one, await postAsSender(stack, options.provider, one.body, one.key), options);

export const importFiles = () =>
  submitCommand('import', 'submit notifications that were fetched by hand, under your own identity', importFile)
    .asksFirst()
    .option('--on <date>', 'the day on which they count as received (default: today)', day)
    .takesReason()
    .addHelpText('after', '\nA dry run tries each file alone, against the positions as they are now.');

export const send = () =>
  submitCommand('send', 'post bodies to the callback URL, as the sender would', sendFile).waitsFor('each outcome', 60);
