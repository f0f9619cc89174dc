#!/usr/bin/env node

// Checked before anything is imported, because on an older Node the imports themselves fail obscurely.
if (Number.parseInt(process.versions.node, 10) < 24) {
  console.error(
    `veflow-webhooks needs Node 24, and this is ${process.version}. For one project: npm install --save-dev node@24`,
  );
  process.exit(1);
}

// A reader such as `head` may close the pipe once it has enough. A command that acts must still finish its work.
for (const stream of [process.stdout, process.stderr])
  stream.on('error', (error: NodeJS.ErrnoException) => error.code === 'EPIPE' || process.exit(1));

const { run } = await import('../cli/program.ts');
await run(process.argv.slice(2));
