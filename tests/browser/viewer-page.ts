// What the viewer's tests do to a page, and the texts that they do it with.
import fs from 'node:fs/promises';
import { expect } from './fixtures';

/** Resolves once scripts have taken over and the whole text has arrived. */
export async function untilRead(page) {
  await expect(page.getByRole('combobox', { name: 'Language' })).toBeAttached();
  await expect(page.getByRole('main')).toHaveAttribute('aria-busy', 'false');
}

export async function view(page, url) {
  await page.goto(url);
  await untilRead(page);
}

export const line = (page, number) => page.locator(`#L${number} code`);
export const gutter = (page, number) => page.locator(`#L${number} .gutter`);
export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const fileList = (page) => page.getByRole('navigation', { name: 'Files' });

export async function fromMenu(page, name) {
  await button(page, 'More actions').click();
  await page.locator(':popover-open').getByText(name, { exact: true }).click();
}

/** Enter does nothing until scripts have taken over, which is when the button is enabled. */
export async function enterPassword(page, password) {
  await page.getByLabel('Password').fill(password);
  await expect(page.getByRole('button', { name: /^Open/ })).toBeEnabled();
  await page.keyboard.press('Enter');
}

export const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] };

/** Compared in a way that does not print megabytes when it fails. */
export async function expectClipboard(page, expected) {
  const read = () => page.evaluate(() => navigator.clipboard.readText());
  if (expected.length < 1000) await expect.poll(read).toBe(expected);
  else await expect.poll(async () => (await read()) === expected).toBe(true);
}

export async function download(page, start) {
  const [file] = await Promise.all([page.waitForEvent('download'), start()]);
  return { name: file.suggestedFilename(), bytes: await fs.readFile(await file.path()) };
}

export const logLine = (n) =>
  `2026-03-01 12:00:00 ${n % 50_000 === 0 ? 'ERROR' : 'INFO'} request ${n} served`;

export const linesOf = (count, write = logLine) =>
  Array.from({ length: count }, (_, n) => `${write(n + 1)}\n`).join('');

/** Holds back some requests until the returned function is called. */
export async function hold(page, urls) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(urls, (route) => released.then(() => route.continue()));
  return release;
}

export const holdRaw = (page) => hold(page, '**/raw/*');
