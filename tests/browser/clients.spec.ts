import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { root } from '../support/data-dir';
import { listenOnLoopback } from '../support/loopback';
import { bareEnvironment } from '../support/server';
import { PASSWORD, signedInAccount } from './account-page';
import { openEditor, openFile, save, setOptions, shared, textBox } from './editor-page';
import { expect, expectAccessible, test } from './fixtures';
import { button, line, view } from './viewer-page';

const TEXT = 'def greet():\r\n    return "日本😀"\r\n';

/** Runs in a folder that holds greet.py, and is its home. */
async function shell(server, script, ...args) {
  const home = test.info().outputPath();
  fs.writeFileSync(path.join(home, 'greet.py'), TEXT);
  const env = { ...bareEnvironment(), HOME: home, PASTEWELL_URL: server.siteUrl };
  return (await promisify(execFile)('sh', ['-ec', script, ...args], { cwd: home, env })).stdout;
}

const pastewell = (server, ...args) =>
  shell(
    server,
    'exec "$0" "$@"',
    process.execPath,
    path.join(root, 'scripts/pastewell.mjs'),
    ...args,
  );

test('a paste that the command encrypts opens in the browser', async ({ page, server }) => {
  await view(page, (await pastewell(server, '--encrypt', 'greet.py')).trim());
  await expect(page.getByRole('heading', { name: 'greet.py' })).toBeVisible();
  await expect(line(page, 2).locator('.t-string')).toHaveText('"日本😀"');
});

test('a paste that the browser encrypts opens in the command', async ({ page, server }) => {
  await openEditor(page);
  await openFile(page, 'greet.py', TEXT);
  await setOptions(page, { encrypt: true, burn: true });
  await page.keyboard.press('Control+Enter');
  const { link } = await shared(page);
  expect(link).toContain('#key=');
  expect(await pastewell(server, 'get', link)).toBe(TEXT);
});

test('the command and the browser take turns at an encrypted paste of several files', async ({
  page,
  server,
}) => {
  await openEditor(page);
  await openFile(page, 'greet.py', TEXT);
  await button(page, 'Add file').click();
  await page.getByLabel('File name').fill('docs/notes.txt');
  await textBox(page).fill('marmalade');
  await setOptions(page, { encrypt: true });
  await save(page);
  await pastewell(server, 'get', page.url(), '-o', 'out/');
  const read = (name) => fs.readFileSync(test.info().outputPath('out', name), 'utf8');
  expect([read('greet.py'), read('docs/notes.txt')]).toEqual([TEXT, 'marmalade']);

  await view(
    page,
    `${(await pastewell(server, '--encrypt', '--bundle', 'greet.py', 'out/docs/notes.txt')).trim()}&file=greet.py`,
  );
  await expect(line(page, 2).locator('.t-string')).toHaveText('"日本😀"');
});

test('the API page is readable, and its examples work on this site', async ({ page, server }) => {
  await page.setViewportSize({ width: 360, height: 720 });
  await page.goto('/docs');
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  const example = (id) => page.locator(`#${id} pre`).textContent();
  const lead = await shell(server, await page.locator('pre').first().textContent());
  expect(lead.match(/"deleteToken"/g)).toHaveLength(2);
  const made = JSON.parse(
    await shell(server, (await example('createPaste')).replace('FILE', 'greet.py')),
  );
  const on = async (id) =>
    shell(
      server,
      (await example(id)).replace('/ID', `/${made.id}`).replace('DELETE_TOKEN', made.deleteToken),
    );
  expect(await on('revealPaste')).toBe(TEXT);
  expect(await on('getRaw')).toBe(TEXT);
  await on('deletePaste');
  expect(JSON.parse(await on('getPaste')).code).toBe('gone');
});

test('another origin can call the API with a token, and never with the cookie', async ({
  page,
  server,
}) => {
  const username = await signedInAccount(page, server);
  const body = JSON.stringify({ username, password: PASSWORD, name: 'elsewhere' });
  const { token } = await (
    await fetch(`${server.siteUrl}/api/v1/tokens`, { method: 'POST', body })
  ).json();
  // Another port of the same host is the same site, to which the browser would send the cookie.
  const elsewhere = await listenOnLoopback();
  elsewhere.handle((_request, response) => response.setHeader('Content-Type', 'text/html').end());
  await page.goto(elsewhere.url.replace('127.0.0.1', 'localhost')).finally(elsewhere.stop);

  const seen = await page.evaluate(
    async ([api, token]) => {
      const headers = { Authorization: `Bearer ${token}`, 'X-Paste-Password': 'sesame' };
      const post = (path, more) => fetch(`${api}/${path}`, { method: 'POST', headers, ...more });
      const { id } = await (
        await post('pastes?visibility=private&title=Notes', { body: 'text' })
      ).json();
      const revealed = await post(`pastes/${id}/reveal`);
      return {
        revealed: [await revealed.text(), revealed.headers.get('X-Paste-Title')],
        anonymous: (await post('pastes', { body: 'text', headers: {} })).status,
        noCookie: (await fetch(`${api}/account`)).status,
        cookie: await fetch(`${api}/account`, { credentials: 'include' }).catch(() => 'blocked'),
      };
    },
    [`${server.siteUrl}/api/v1`, token],
  );
  expect(seen).toEqual({
    revealed: ['text', 'Notes'],
    anonymous: 201,
    noCookie: 401,
    cookie: 'blocked',
  });
});
