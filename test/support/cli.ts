import { PassThrough, Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { terminals } from '../../cli/output/print.ts';
import { run } from '../../cli/program.ts';

/** Runs the command line in this process, against a local runtime, by default with nothing on its standard input. */
export function cliAt(url, input = '') {
  return async (...words) => {
    const terminal = {
      stdin: Readable.from([Buffer.from(input)]),
      stdout: new PassThrough(),
      stderr: new PassThrough(),
      exitCode: 0,
    };
    const [stdout, stderr] = [text(terminal.stdout), text(terminal.stderr)];
    await terminals.run(terminal, run, ['--url', url, ...words.map(String)]);
    terminal.stdout.end();
    terminal.stderr.end();
    return { code: terminal.exitCode, stdout: await stdout, stderr: await stderr };
  };
}
