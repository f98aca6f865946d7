import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { findChromium } from './find-chromium.mjs';
import { root } from './run.mjs';
import { prepareAndBuild } from './setup.mjs';
import { emptyDatabase } from './test-database.mjs';

await prepareAndBuild();
await emptyDatabase();

/** Both suites run at once, so the output of one is held back until it ends. */
async function passes(script, command, { holdOutput = false } = {}) {
  const stdio = ['ignore', holdOutput ? 'pipe' : 'inherit', 'inherit'];
  const child = spawn(process.execPath, [`node_modules/${script}`, command], { cwd: root, stdio });
  const [[code], output] = await Promise.all([
    once(child, 'exit'),
    holdOutput && text(child.stdout),
  ]);
  if (output) console.log(output);
  return code === 0;
}

function browserTestsPass() {
  if (findChromium()) return passes('@playwright/test/cli.js', 'test', { holdOutput: true });
  console.warn('Skipped the browser tests: install Chromium or Chrome, or set CHROMIUM_PATH.');
  return !process.env.CI;
}

const results = await Promise.all([passes('vitest/vitest.mjs', 'run'), browserTestsPass()]);
process.exitCode = results.every(Boolean) ? 0 : 1;
