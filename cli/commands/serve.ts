import { relative } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Transport } from '../../client/operator-client.ts';
import { CONTENT_TYPES, isLoopback, parseEndpointUrl } from '../../domain/values/endpoint-url.ts';
import { packagePath } from '../../lib/package-root.ts';
import { serveConsole } from '../../local/console-server.ts';
import { narrate } from '../../local/narrate.ts';
import { Subcommand } from '../command.ts';
import {
  chosenApi,
  chosenProfile,
  chosenProvider,
  chosenSenders,
  connectFor,
  profileOption,
  sendersOption,
} from '../input/options.ts';
import { wholeNumber } from '../input/typed.ts';
import { explainError, print, printAsItIs, remark } from '../output/print.ts';
import { commandForTarget, shellWord } from '../stack/target.ts';

function loopbackUrl(text: string): string {
  try {
    return parseEndpointUrl(text, true).href;
  } catch {
    throw new InvalidArgumentError(
      'It must be a URL on this machine with no password, such as http://127.0.0.1:4000/events.',
    );
  }
}

interface ServeOptions {
  readonly port: number;
  readonly dataDir: string;
  readonly veflowProfile?: string;
  readonly veflowApi?: string;
  readonly senders?: string;
  readonly forwardTo?: string;
  readonly forwardAs?: (typeof CONTENT_TYPES)[number];
  readonly console?: string;
  readonly consoleIssuer?: string;
  readonly consoleClientId?: string;
}

function identityProvider({ console: file, consoleIssuer: issuer, consoleClientId: clientId }: ServeOptions) {
  if (!issuer !== !clientId) throw new Error('--console-issuer and --console-client-id must be given together.');
  return issuer && clientId ? { issuer, clientId } : chosenProvider(file);
}

export const serve = () =>
  new Subcommand('serve', 'run the whole stack on this machine, on emulators')
    .addOption(
      new Option('--port <port>', 'where to listen, on 127.0.0.1')
        .env('PORT')
        .argParser(wholeNumber(0, 65_535))
        .default(3000),
    )
    .addOption(new Option('--data-dir <folder>', 'where the data is kept').env('DATA_DIR').default('.data'))
    .addOption(profileOption())
    .addOption(
      new Option('--veflow-api <file>', "VeFlow's API, if on this machine (default: as in ./cdk.json)").env(
        'VEFLOW_API',
      ),
    )
    .addOption(sendersOption())
    .option('--forward-to <url>', 'post each event, signed, to this URL on this machine', loopbackUrl)
    .addOption(
      new Option('--forward-as <type>', 'their content type: Express and Fastify need the second').choices(
        CONTENT_TYPES,
      ),
    )
    .addOption(
      new Option('--console <file>', 'how people sign in, or false (default: as in ./cdk.json)').env('CONSOLE'),
    )
    .addOption(
      new Option('--console-issuer <url>', 'sign in at this OpenID Connect provider instead').env('CONSOLE_ISSUER'),
    )
    .addOption(new Option('--console-client-id <id>', "the console's client there").env('CONSOLE_CLIENT_ID'))
    .addHelpText('after', '\n<NAME>_TOKEN, such as VEFLOW_TOKEN, replaces the stored token of that sender.')
    .action(async (options: ServeOptions) => {
      const { port, dataDir, veflowProfile, forwardTo } = options;
      const [profile, senders] = [chosenProfile(veflowProfile), chosenSenders(options.senders)];
      const api = chosenApi(options.veflowApi);
      const isApiLeftOut = api && !options.veflowApi && !isLoopback(api.contract);
      if (isApiLeftOut)
        remark('The veflowApi of cdk.json is not on this machine, so it is never asked. See --veflow-api.');
      // The CDK and the emulators take seconds to load, and no other command needs them.
      const [{ startRuntime }, { synthesise }] = await Promise.all([
        import('../../local/runtime.ts'),
        import('../../local/synthesise.ts'),
      ]);
      const runtime = await startRuntime({
        template: synthesise({
          veflowProfile: profile,
          veflowApi: isApiLeftOut ? undefined : api,
          senders,
          forwardTo,
          endpoint: () => ({ contentType: options.forwardAs }),
          console: identityProvider(options),
        }),
        port,
        dataDir,
        tokenFor: (sender) => process.env[`${sender.toUpperCase().replaceAll('-', '_')}_TOKEN`]?.trim(),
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
    .option('--port <port>', 'where to listen (default: a free port)', wholeNumber(0, 65_535))
    .action(async ({ port = 0 }: { port?: number }, command: Command) => {
      const { transport, name } = await connectFor(command);
      const explaining: Transport = (request) =>
        transport(request).catch((error) => Promise.reject(new Error(explainError(error))));
      const server = await serveConsole(explaining, port, commandForTarget(command.optsWithGlobals()));
      print(`The console for ${name} is at this link, which acts as you. Keep it to yourself. Press Ctrl-C to stop.`);
      print();
      print(`  ${server.link}`);
      await interrupted();
      await server.close();
    });

/** Resolves on Ctrl-C or a request to stop. npm passes the signal on, so it can come twice. */
export function interrupted(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => resolve());
  });
}
