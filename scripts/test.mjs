import { findChromium } from './find-chromium.mjs';
import { runTool } from './run.mjs';
import { prepareAndBuild } from './setup.mjs';

await prepareAndBuild();
runTool('vitest/vitest.mjs', ['run']);

if (findChromium()) {
  runTool('@playwright/test/cli.js', ['test']);
} else {
  console.warn('Skipped the browser tests: install Chromium or Chrome, or set CHROMIUM_PATH.');
  if (process.env.CI) process.exit(1);
}
