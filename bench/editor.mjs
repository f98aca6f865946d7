// How the editor bears 10 MB, beside a small text in the same run. Build first: npm run build.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import { CHROMIUM_ARGS, findChromium } from '../scripts/find-chromium.mjs';
import { startServer } from './start-server.mjs';
import { newIdlePage } from './idle-page.mjs';

const RUNS = 3;
const KEYSTROKES = 'the quick brown fox jumps over';

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const repeated = (bytes, piece) => {
  let text = '';
  for (let n = 0; text.length < bytes; n++) text += piece(n);
  return text;
};
const logLine = (n) =>
  `2026-01-02 03:04:05.${n % 1000} INFO worker-${n % 16} answered /items/${n * 7919} in ${n % 97} ms\n`;
const personalLine = (n) => `10.0.${(n >> 7) % 99}.${(n % 128) + 1} /home/sam/app ${logLine(n)}`;

const SAMPLES = {
  '20 KB log': repeated(20_000, logLine),
  '10 MB log': repeated(10_000_000, logLine),
  '5 MB line': `[${repeated(5_000_000, (n) => `{"id":${n},"name":"item ${n}"},`)}0]`,
};

/** Times each key from the moment it was pressed until the frame after it is drawn. */
function instrument() {
  window.keyTimes = [];
  window.longestTask = 0;
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries())
      window.longestTask = Math.max(window.longestTask, duration);
  }).observe({ type: 'longtask' });
  const onKey = ({ timeStamp }) =>
    requestAnimationFrame(() =>
      setTimeout(() => window.keyTimes.push(performance.now() - timeStamp)),
    );
  window.addEventListener('keydown', onKey, true);
}

async function timed(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

async function measure(browser, siteUrl, file) {
  const page = await newIdlePage(browser);
  const shown = (selector) => page.waitForFunction((one) => document.querySelector(one), selector);
  const hasText = '.cm-content:not(:has(.cm-placeholder))';
  await page.addInitScript(instrument);
  await page.goto(siteUrl);
  await shown('.cm-content');

  const open = await timed(async () => {
    await page.locator('input[type=file]').setInputFiles(file);
    await shown(hasText);
  });
  await page.getByText('Draft kept').waitFor();
  await page.evaluate(() => (window.longestTask = 0));
  await page.keyboard.type(KEYSTROKES, { delay: 60 });
  const key = median(await page.evaluate(() => window.keyTimes));
  await page.keyboard.press('Control+End');
  for (let pages = 0; pages < 10; pages++) await page.keyboard.press('PageUp');
  await page.getByText('Draft kept').waitFor();
  const longestTask = await page.evaluate(() => window.longestTask);

  const reload = await timed(async () => {
    await page.reload({ waitUntil: 'commit' });
    await shown(hasText);
  });
  const save = await timed(() =>
    Promise.all([
      page.waitForResponse((reply) => reply.status() === 201),
      page.keyboard.press('Control+Enter'),
    ]),
  );
  // Closing a page as it starts to navigate can hang.
  await page.waitForURL(({ pathname }) => pathname !== '/');
  await page.close();
  return { open, key, longestTask, reload, save };
}

/** Previews and masks a log with personal data on every line, and undoes that. */
async function measureMasking(browser, siteUrl, file) {
  const page = await newIdlePage(browser);
  await page.addInitScript(instrument);
  await page.goto(siteUrl);
  await page.locator('.cm-content').waitFor();
  await page.locator('input[type=file]').setInputFiles(file);
  const row = {};
  for (const [press, shows] of [
    ['Mask', 'dialog ins'],
    ['Apply', '.cm-line:has-text("<ip-1>")'],
    ['Undo', '.cm-line:has-text("10.0.0.1")'],
  ]) {
    await page.getByText('Draft kept').waitFor();
    await page.evaluate(() => (window.longestTask = 0));
    row[press] = await timed(async () => {
      await page.getByRole('button', { name: press, exact: true }).click();
      await page.locator(shows).first().waitFor();
    });
    await page.getByText('Draft kept').waitFor();
    row[`${press}: longest task`] = await page.evaluate(() => window.longestTask);
  }
  await page.close();
  return row;
}

async function medians(measureOnce) {
  const runs = [];
  while (runs.length < RUNS) runs.push(await measureOnce());
  const medianOf = (step) => [step, Math.round(median(runs.map((run) => run[step])))];
  return Object.fromEntries(Object.keys(runs[0]).map(medianOf));
}

async function scriptBytes(browser, siteUrl) {
  const page = await browser.newPage();
  const bodies = [];
  page.on('response', (reply) => reply.url().endsWith('.js') && bodies.push(reply.body()));
  await page.goto(siteUrl, { waitUntil: 'networkidle' });
  const sizes = (await Promise.all(bodies)).map((body) => gzipSync(body).length);
  await page.close();
  return sizes.reduce((sum, size) => sum + size);
}

const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_ARGS });
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'pastewell-bench-'));
const server = await startServer(folder);
try {
  const table = {};
  for (const [name, text] of Object.entries(SAMPLES)) {
    const file = path.join(folder, name);
    fs.writeFileSync(file, text);
    table[name] = await medians(() => measure(browser, server.siteUrl, file));
  }
  const personal = path.join(folder, 'personal.log');
  fs.writeFileSync(personal, repeated(10_000_000, personalLine));
  const masking = await medians(() => measureMasking(browser, server.siteUrl, personal));
  console.log(
    `Milliseconds, medians of ${RUNS}. ${os.availableParallelism()} × ${os.cpus()[0].model}, Chromium ${browser.version()}, load ${os.loadavg()[0]}`,
  );
  console.table(table);
  console.table({ 'Masking a 10 MB log': masking });
  console.log(
    `Script on first load: ${Math.round((await scriptBytes(browser, server.siteUrl)) / 1000)} KB gzipped`,
  );
} finally {
  await Promise.all([browser.close(), server.stop()]);
  fs.rmSync(folder, { recursive: true });
}
