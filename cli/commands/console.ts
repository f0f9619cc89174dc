import { Command } from 'commander';
import type { Transport } from '../../client/operator-client.ts';
import { serveConsole } from '../../local/console-server.ts';
import { connectFor } from '../input/options.ts';
import { interrupted } from '../input/streams.ts';
import { wholeNumber } from '../input/typed.ts';
import { explainError } from '../output/explain-error.ts';
import { print } from '../output/print.ts';
import { commandForTarget } from '../stack/target-command.ts';

export const webConsole = new Command('console')
  .description('serve the web console on 127.0.0.1, acting with your AWS credentials')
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
