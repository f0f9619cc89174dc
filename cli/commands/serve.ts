import { relative } from 'node:path';
import { InvalidArgumentError } from 'commander';
import type { Transport } from '../../client/operator-client.ts';
import { CONTENT_TYPES, isLoopback, parseEndpointUrl } from '../../domain/values/endpoint-url.ts';
import { packagePath } from '../../lib/package-root.ts';
import { loadProfile, loadProvider, loadSenders, loadVeflowApi } from '../../lib/profile-file.ts';
import { serveConsole } from '../../local/console-server.ts';
import { narrate } from '../../local/narrate.ts';
import { Subcommand, variableName } from '../command.ts';
import { PROFILE, SENDERS, settingOf, type Texts } from '../input/options.ts';
import { oneOf, wholeNumber } from '../input/typed.ts';
import { explainError, print, printAsItIs, printHeading, remark } from '../output/print.ts';
import { shellWord } from '../stack/target.ts';

function loopbackUrl(text: string): string {
  try {
    return parseEndpointUrl(text, true).href;
  } catch {
    throw new InvalidArgumentError('It must be a URL on this machine with no password, such as http://127.0.0.1:4000.');
  }
}

type Settings = Texts<'veflowProfile' | 'veflowApi' | 'senders' | 'console' | 'consoleIssuer' | 'consoleClientId'>;
type ServeOptions = Settings & { port: number; dataDir: string; forwardTo?: string; forwardAs?: ContentType };
type ContentType = (typeof CONTENT_TYPES)[number];

/** The stack's props, from the options and from cdk.json. */
function propsOf(settings: Settings) {
  const { consoleIssuer: issuer, consoleClientId: clientId } = settings;
  if (!issuer !== !clientId) throw new Error('--console-issuer and --console-client-id must be given together.');
  const api = loadVeflowApi(settingOf('veflowApi', settings));
  const isApiLeftOut = api && !settings.veflowApi && !isLoopback(api.contract);
  if (isApiLeftOut) remark('The veflowApi of cdk.json is not on this machine, so it is never asked. See --veflow-api.');
  return {
    veflowProfile: loadProfile(settingOf('veflowProfile', settings)),
    veflowApi: isApiLeftOut ? undefined : api,
    senders: loadSenders(settingOf('senders', settings)),
    console: issuer && clientId ? { issuer, clientId } : loadProvider(settingOf('console', settings)),
  };
}

const portNumber = wholeNumber(0, 65_535);

export const serve = () =>
  new Subcommand('serve', 'run the whole stack on this machine, on emulators')
    .setting('--port <port>', 'where to listen, on 127.0.0.1', 3000, portNumber)
    .setting('--data-dir <folder>', 'where the data is kept', '.data')
    .setting(...PROFILE)
    .setting('--veflow-api <file>', "VeFlow's API, if on this machine (default: as in ./cdk.json)")
    .setting(...SENDERS)
    .option('--forward-to <url>', 'post each event, signed, to this URL on this machine', loopbackUrl)
    .option('--forward-as <type>', CONTENT_TYPES.join(' or, for Express and Fastify, '), oneOf(CONTENT_TYPES))
    .setting('--console <file>', 'how people sign in, or false (default: as in ./cdk.json)')
    .setting('--console-issuer <url>', 'sign in at this OpenID Connect provider instead')
    .setting('--console-client-id <id>', "the console's client there")
    .addHelpText('after', '\n<NAME>_TOKEN, such as VEFLOW_TOKEN, replaces the stored token of that sender.')
    .action(async ({ port, dataDir, forwardTo, forwardAs: contentType, ...settings }: ServeOptions) => {
      const props = propsOf(settings);
      // The CDK and the emulators take seconds to load, and no other command needs them.
      const { startRuntime } = await import('../../local/runtime.ts');
      const { synthesise } = await import('../../local/synthesise.ts');
      const runtime = await startRuntime({
        template: synthesise({ ...props, forwardTo, endpoint: () => ({ contentType }) }),
        port,
        dataDir,
        tokenFor: (sender) => process.env[`${variableName(sender)}_TOKEN`]?.trim(),
        onLog(source, line) {
          const told = narrate(source, line);
          if (told) printAsItIs(told);
        },
      });

      const example = relative('.', packagePath('examples', 'veflow', 'contract-updated.json'));
      const authorization = shellWord(`Authorization: Bearer ${runtime.tokens.get('veflow')}`);
      const forwarding = forwardTo ? `\n  Forward  ${forwardTo.padEnd(49)} secret whsec_${runtime.signingSecret}` : '';
      printAsItIs(`veflow-webhooks is running on emulators, with its data in ${dataDir}

  Console  ${runtime.consoleUrl}
${[...runtime.tokens].map(([name, token]) => `  POST     ${`${runtime.url}/webhook/${name}`.padEnd(49)} ${token ? `token ${token}` : `no secret yet: token set ${name}`}`).join('\n')}${forwarding}

Send a notification:

  curl ${runtime.url}/webhook/veflow -H ${authorization} --data-binary ${shellWord(`@${example}`)}
`);
      await interrupted();
      await runtime.stop();
    });

export const webConsole = () =>
  new Subcommand('console', 'serve the web console on 127.0.0.1, acting with your AWS credentials')
    .option('--port <port>', 'where to listen (default: a free port)', portNumber)
    .onStack(async ({ transport, name, command }, { port = 0 }: { port?: number }) => {
      const explaining: Transport = (request) =>
        transport(request).catch((error) => Promise.reject(new Error(explainError(error))));
      const server = await serveConsole(explaining, port, command);
      print(`The console for ${name} is at this link, which acts as you. Keep it to yourself. Press Ctrl-C to stop.`);
      printHeading(`  ${server.link}`);
      await interrupted();
      await server.close();
    });

/** Resolves on Ctrl-C or a request to stop. npm passes the signal on, so it can come twice. */
function interrupted(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => resolve());
  });
}
