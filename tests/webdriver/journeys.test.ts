// The main journeys, in an engine other than Chromium's. The details are in tests/browser.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { Key } from 'selenium-webdriver';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { accountsOf, newName, PASSWORD } from '../support/accounts';
import { clientOf } from '../support/client';
import { startServer } from '../support/server';
import { browserName, hasBrowser, startBrowser } from './browsers';
import { button, dialogButton, field, link, pageOf } from './page';

const EDITOR = '.cm-content:focus';
const SUBMIT = 'main form button[type=submit]';
const linkTo = ({ id }) => `a[href$="/${id}"]`;
const line = (number) => `#L${number} code`;

describe.runIf(hasBrowser)(`in ${browserName}`, () => {
  const server = {};
  const client = clientOf(server);
  const { newAccount } = accountsOf({ server, client });
  let browser, page;

  beforeAll(async () => {
    Object.assign(server, await startServer());
    browser = await startBrowser();
    page = pageOf(browser.driver, server.siteUrl);
  });
  afterAll(() => Promise.all([browser?.stop(), server.stop?.()]));
  afterEach(async () => {
    await page.forgetVisitor();
    expect(browser.takeUncaughtErrors()).toEqual([]);
  });

  async function write(text) {
    await page.open('/');
    await page.type(EDITOR, text);
  }

  async function chooseOption(choose) {
    await page.click(button('Options'));
    await choose();
    await page.click(button('Options'));
  }

  /** Resolves with the new paste's link and id. */
  async function save() {
    await page.click(button('Save'));
    const url = await page.property(field('link'), 'value');
    return { url, id: new URL(url).pathname.slice(1) };
  }

  /** Resolves once scripts have taken over and the whole text has arrived. */
  async function untilRead() {
    await page.expectCount('main[aria-busy=false]').toBe(1);
    await page.expectCount('select[aria-label=Language]').toBe(1);
  }

  /** Fills in the form that signs up or signs in. Its button is disabled until scripts have run. */
  async function enter(username) {
    await page.find(SUBMIT);
    await page.type('input[name=username]', username);
    await page.type('input[name=password]', PASSWORD);
    await page.click(SUBMIT);
    await page.untilAt(/^\/dashboard/);
  }

  test('Markdown has its maths typeset, and its diagram drawn in the sandbox', async () => {
    const text = '$x^2$\n\n```mermaid\nflowchart LR\n  A --> B\n```\n';
    await page.open(`${(await client.create(text)).url}.md`);
    await page.expectCount('.katex').toBe(1);
    await expect.poll(() => page.property('.diagram img', 'naturalWidth')).toBeGreaterThan(0);
  });

  test('typed text is saved exactly, coloured, and linked to by line', async () => {
    const text = 'import os\n\nprint("größe 日本 <b>")  \n';
    await write(text.replaceAll('\n', Key.ENTER));
    await page.type(field('Title'), 'sizes.py');
    const paste = await save();
    expect((await client.raw(paste)).bytes).toEqual(Buffer.from(text));
    await page.expectText('#L1 .t-keyword').toBe('import');

    await page.click('#L3 .gutter');
    await page.untilAt(/#L3$/);
    await page.click(link('Raw'));
    await page.expectText('body > pre').toContain('print("größe 日本 <b>")');
  });

  test('a line link opens a long paste at that line', async () => {
    const text = Array.from({ length: 5000 }, (_, n) => `const n${n + 1} = "x";\n`).join('');
    const { url } = await client.create(text, { syntax: 'javascript' });
    await page.open(`${url}#L4000`);
    await page.expectText(line(4000)).toBe('const n4000 = "x";');
    await page.expectText('#L4000 .t-string').toBe('"x"');
    await page.expectOnScreen(line(4000));
  });

  test('a burn paste is read once', async () => {
    await write('only once');
    await chooseOption(() => page.click(field('Burn after reading')));
    const paste = await save();
    await page.forgetVisitor();

    await page.open(paste.url);
    await page.click('main button[aria-busy]');
    await page.expectText(line(1)).toBe('only once');
    expect((await client.reveal(paste)).status).toBe(410);
  });

  test('a paste with a password opens only with it', async () => {
    await write('behind a password');
    await chooseOption(() => page.type(field('Password'), 'sésame'));
    const paste = await save();
    await page.forgetVisitor();

    await page.open(paste.url);
    await page.find('main button[aria-busy]');
    await page.type(field('Password'), 'sésam', Key.ENTER);
    await page.expectText('main').toMatch(/password is wrong|wrong password/i);
    await page.type(field('Password'), Key.CONTROL, 'a');
    await page.type(field('Password'), 'sésame', Key.ENTER);
    await page.expectText(line(1)).toBe('behind a password');
  });

  test('an encrypted paste is read with the key in its link, and not by the server', async () => {
    await write('attack at dawn');
    await chooseOption(() => page.click(field('Encrypt')));
    const paste = await save();
    expect(paste.url).toContain('#key=');
    const stored = await client.reveal(paste);
    expect([stored.status, stored.bytes.includes('dawn')]).toEqual([200, false]);
    await page.forgetVisitor();

    await page.open(paste.url);
    await page.expectText(line(1)).toBe('attack at dawn');
  });

  test('a file is uploaded byte for byte', async () => {
    const [file, bytes] = [path.join(server.dataDir, 'dump.bin'), randomBytes(300_000)];
    fs.writeFileSync(file, bytes);
    await page.open('/signin');
    await enter((await newAccount()).username);
    await page.open('/');
    await page.find(EDITOR);
    await page.chooseFile(file);
    await page.expectText('main').toContain('dump.bin');
    const paste = await save();
    expect((await client.raw(paste)).bytes.equals(bytes)).toBe(true);
  });

  test('a fork is a new paste, with the line endings of the original', async () => {
    const original = await client.create('first\r\nsecond\r\n');
    await page.open(original.url);
    await untilRead();
    await page.click(button('Fork'));
    await page.type(EDITOR, Key.CONTROL, Key.END);
    await page.type(EDITOR, 'third', Key.ENTER);
    const fork = await save();
    expect((await client.raw(fork)).text).toBe('first\r\nsecond\r\nthird\r\n');
    expect((await client.raw(original)).text).toBe('first\r\nsecond\r\n');
  });

  test('a paste that is deleted from Recent pastes no longer opens', async () => {
    await write('short-lived');
    const paste = await save();
    await page.expectText(line(1)).toBe('short-lived');
    await page.open('/recent');
    await page.click(button('Delete'));
    await page.click(dialogButton('Delete'));
    await page.expectCount(linkTo(paste)).toBe(0);
    expect((await client.raw(paste)).status).toBe(410);

    await page.open(paste.url);
    await page.expectText('main').toMatch(/deleted/i);
    await page.expectCount(line(1)).toBe(0);
  });

  test('someone signs up, pastes, signs out, and finds it in My pastes', async () => {
    const username = newName();
    await page.open('/signup');
    await enter(username);
    await write('mine');
    const paste = await save();
    await page.open('/dashboard');
    await page.find(linkTo(paste));
    await page.click(button('Sign out'));
    await page.untilAt(/^\/$/);

    await page.open('/dashboard');
    await page.untilAt(/^\/signin/);
    await enter(username);
    await page.find(linkTo(paste));
  });
});
