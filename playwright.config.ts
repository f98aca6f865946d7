import { defineConfig } from '@playwright/test';
import { CHROMIUM_ARGS, findChromium } from './scripts/find-chromium.mjs';

process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';

export default defineConfig({
  testDir: 'tests/browser',
  testMatch: '*.spec.ts',
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  // Generous, since they are there to end a hang and not to measure anything.
  timeout: 240_000,
  expect: { timeout: 60_000 },
  reporter: 'list',
  use: { launchOptions: { executablePath: findChromium(), args: CHROMIUM_ARGS } },
});
