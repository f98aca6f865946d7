// Vitest and Playwright, side by side. `--all` adds the tests that take longest to set up.
// `--webkit` runs only the main journeys, in WebKitGTK.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { findChromium } from './find-chromium.mjs';
import { root, runTool } from './run.mjs';
import { prepareAndBuild } from './setup.mjs';

const ONLY_WITH_ALL = [
  'tests/stack/**',
  'tests/contract/stack.test.ts',
  'tests/drills/**',
  'tests/webdriver/**',
  'tests/clients/packed.test.ts',
  'tests/contract/odd-input.test.ts',
  'tests/process/unruly-clients.test.ts',
];

const options = { all: { type: 'boolean' }, webkit: { type: 'boolean' } };
const { all, webkit } = parseArgs({ options }).values;

await prepareAndBuild();

if (webkit) {
  const env = { ...process.env, TEST_BROWSER: 'webkit' };
  runTool('vitest/vitest.mjs', ['run', 'tests/webdriver'], { env });
  process.exit();
}

/** Both suites run at once, so the output of one is held back until it ends. */
async function passes(script, args, { holdOutput = false } = {}) {
  const stdio = ['ignore', holdOutput ? 'pipe' : 'inherit', 'inherit'];
  const child = spawn(process.execPath, [`node_modules/${script}`, ...args], { cwd: root, stdio });
  const [[code], output] = await Promise.all([
    once(child, 'exit'),
    holdOutput && text(child.stdout),
  ]);
  if (output) console.log(output);
  return code === 0;
}

function browserTestsPass() {
  const args = all ? ['test'] : ['test', '--grep-invert=@stack'];
  if (findChromium()) return passes('@playwright/test/cli.js', args, { holdOutput: true });
  console.warn('Skipped the browser tests: install Chromium or Chrome, or set CHROMIUM_PATH.');
  return !process.env.CI;
}

const excluded = all ? [] : ONLY_WITH_ALL.map((pattern) => `--exclude=${pattern}`);
const results = await Promise.all([
  passes('vitest/vitest.mjs', ['run', ...excluded]),
  browserTestsPass(),
]);
if (!all)
  console.log(
    '`npm test -- --all` also runs the stack, the drills, Firefox and the other long tests.',
  );
process.exitCode = results.every(Boolean) ? 0 : 1;
