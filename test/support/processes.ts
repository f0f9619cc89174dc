import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { bytesOf } from './bytes.ts';

export const CLI = resolve('bin/cli.ts');

/** The caller's environment, with nothing in it that could lead to a real account or change a setting. */
const SAFE_ENV = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(AWS_|CDK_|VEFLOW_|BILLING_|CONSOLE_|SENDERS$|PORT$|DATA_DIR$)/.test(name),
    ),
  ),
  AWS_ACCESS_KEY_ID: 'dummy',
  AWS_SECRET_ACCESS_KEY: 'dummy',
  AWS_ENDPOINT_URL: 'http://127.0.0.1:9',
  AWS_EC2_METADATA_DISABLED: 'true',
  AWS_CONFIG_FILE: devNull,
  AWS_SHARED_CREDENTIALS_FILE: devNull,
};

export function scratchFolder() {
  const path = mkdtempSync(join(tmpdir(), 'veflow-test-'));
  return {
    path,
    file(name, content) {
      writeFileSync(join(path, name), bytesOf(content));
      return join(path, name);
    },
    remove: () => rmSync(path, { recursive: true, force: true, maxRetries: 5 }),
  };
}

/** Starts a program in a process group of its own, which `kill` ends. */
export function start(program, args, { env, cwd } = {}) {
  const child = spawn(program, args, {
    cwd,
    env: { ...SAFE_ENV, ...env },
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  // Ctrl-C does not reach that group. This ends it when its input closes, which is however this process dies.
  const watchdog = spawn('sh', ['-c', `read _; kill -KILL -${child.pid}`], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output)) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  let hasEnded = false;
  const ended = once(child, 'close')
    .finally(() => watchdog.kill())
    .then(([code]) => {
      hasEnded = true;
      return { code, ...output };
    });
  return {
    output,
    ended,
    async printed(pattern) {
      while (!pattern.test(output.stdout)) {
        if (hasEnded) throw new Error(`it ended without printing ${pattern}:\n${output.stdout}${output.stderr}`);
        await Promise.race([once(child.stdout, 'data'), ended]);
      }
      return pattern.exec(output.stdout);
    },
    kill(signal = 'SIGKILL') {
      if (!hasEnded) process.kill(-child.pid, signal);
      return ended;
    },
  };
}

export const run = (...args) => start(...args).ended;

/** `veflow-webhooks serve` on a free port, as a user starts it. */
export async function serve(dataDir, { args = [], command = [process.execPath, CLI], ...options } = {}) {
  const server = start(
    command[0],
    [...command.slice(1), 'serve', '--port', '0', '--data-dir', dataDir, ...args],
    options,
  );
  const [, url, token] = await server.printed(/curl (http:\S+)\/webhook\/veflow -H 'Authorization: Bearer (\w+)'/);
  return {
    ...server,
    url,
    token,
    cli: (...words) => run(command[0], [...command.slice(1), '--url', url, ...words], options),
  };
}
