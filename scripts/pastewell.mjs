#!/usr/bin/env node
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const build = path.join(import.meta.dirname, 'build.mjs');
const isBuilt = fs.existsSync(path.join(import.meta.dirname, '../dist/cli.js'));
const isCheckout = fs.existsSync(build);

// Only `serve` renews a stale build, since a server may be running from it.
if (isCheckout && (!isBuilt || process.argv[2] === 'serve')) {
  // Standard input and output belong to the command.
  const { status } = spawnSync(process.execPath, [build], { stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
} else if (!isBuilt) {
  console.error(
    'This copy of Pastewell was packed without its build. In the checkout, run `npm run build` and ' +
      'then `npm pack`; or install from git with scripts allowed.',
  );
  process.exit(1);
}
await import('../dist/cli.js');
