// Private pastes and files, which only an account can make.
import { encryptPaste } from '@/lib/shared/encryption/encryption';
import { signInByForm } from './account-page';
import { PNG, reserve, signUp, upload } from './editor-account';
import { openEditor } from './editor-page';
import { expect, expectAccessible, test } from './fixtures';
import { button, download, enterPassword, line, linesOf, logLine, view } from './viewer-page';

const BINARY = Buffer.from(Uint8Array.from({ length: 4096 }, (_, at) => at * 7));

const picture = (page) => page.getByRole('main').getByRole('img');

async function confirmDelete(page) {
  await button(page, 'Delete').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByRole('heading', { name: 'Deleted' })).toBeVisible();
}

test('a private paste’s page says nothing of it, and opens only for its owner', async ({
  page,
  newVisitor,
  server,
}) => {
  const { api } = await signUp(page, server);
  const query = 'visibility=private&title=quince.py&expires=1y';
  const { id, url, expiresAt } = await api('POST', `/pastes?${query}`, 'print("marmalade")');
  const html = await (await page.goto(url)).text();
  expect(html).not.toMatch(/marmalade|quince|og:|createdAt|passwordProtected/);
  expect(html).not.toContain(expiresAt.slice(0, 10));
  await expect(line(page, 1).locator('.t-string')).toHaveText('"marmalade"');
  await expect(page.getByText('Private: only you')).toBeVisible();

  const stranger = await newVisitor();
  const signInLink = stranger.getByRole('link', { name: 'Sign in' });
  await stranger.goto(url);
  await expect(signInLink).toHaveAttribute('href', `/signin?next=%2F${id}`);
  await expectAccessible(stranger);

  await button(page, 'Raw').click();
  await expect(page).toHaveURL(/\/signed\//);
  await expect(page.getByText('marmalade')).toBeVisible();
  await view(page, url);
  await confirmDelete(page);
});

test('signing in or switching account comes back to a private paste, key and all', async ({
  page,
  server,
}) => {
  const { api, username } = await signUp(page, server);
  const bytes = new TextEncoder().encode('marmalade');
  const { key, envelope } = await encryptPaste({
    bytes,
    title: null,
    syntax: null,
    charset: 'utf-8',
  });
  const query = 'visibility=private&encrypted=true';
  const { url } = await api('POST', `/pastes?${query}`, Buffer.from(envelope));
  await page.context().clearCookies();

  const asked = [];
  page.on('request', (request) => asked.push(request.url().split('#')[0]));
  await page.goto(`${url}#key=${key}`);
  await page.getByRole('link', { name: 'Sign in' }).click();
  await signInByForm(page, username);
  await expect(line(page, 1)).toHaveText('marmalade');

  await page.context().clearCookies();
  const other = await signUp(page, server);
  await page.reload();
  await expect(page.getByRole('status')).toContainText(`signed in as ${other.username}`);
  await expectAccessible(page);
  await page.route('**/signout', (route) => route.abort(), { times: 1 });
  await button(page, 'Switch account').click();
  await expect(page.getByRole('main').getByRole('alert')).toContainText('could not be reached');
  await button(page, 'Switch account').click();
  await signInByForm(page, username);
  await expect(line(page, 1)).toHaveText('marmalade');
  expect(asked.join()).not.toContain(key);
});

test('a pending upload opens when it is complete, and its owner can delete it', async ({
  page,
  newVisitor,
  server,
}) => {
  const { api } = await signUp(page, server);
  const { url, finish } = await reserve(api, BINARY, { title: 'core.dump' });
  const reader = await newVisitor();
  const calls = [];
  reader.on('request', (request) => request.url().includes('/api/') && calls.push(request.url()));
  expect((await reader.goto(url)).status()).toBe(409);
  await expect(reader.getByRole('heading', { name: 'Not ready yet' })).toBeVisible();
  await finish();

  const link = reader.getByRole('link', { name: 'Download 4 KiB' });
  expect(await download(reader, () => link.click())).toEqual({ name: 'core.dump', bytes: BINARY });
  await expectAccessible(reader);
  await expect(button(reader, 'Delete')).toBeHidden();
  expect(calls).toEqual([]);

  // The editor leaves the hint that someone is signed in.
  await openEditor(page);
  await page.goto(url);
  await confirmDelete(page);
});

test('a guarded image is shown and saved, and markup is never rendered', async ({
  page,
  server,
}) => {
  const { api } = await signUp(page, server);
  const options = { title: 'dot.png', visibility: 'private' };
  await page.goto((await upload(api, PNG, options, { 'X-Paste-Password': 'sesame' })).url);
  await enterPassword(page, 'sesame');
  await expect(picture(page)).toHaveJSProperty('naturalWidth', 1);
  await expect(picture(page)).toHaveAttribute('src', /\/signed\//);
  await expectAccessible(page);
  const saved = () => download(page, () => button(page, 'Download').click());
  expect(await saved()).toEqual({ name: 'dot.png', bytes: PNG });

  const once = await api('POST', '/pastes?burn=true', PNG);
  await page.goto(once.url);
  await button(page, 'Open and erase').click();
  await expect(picture(page)).toHaveJSProperty('naturalWidth', 1);
  expect(await saved()).toEqual({ name: `${once.id}.png`, bytes: PNG });

  await page.goto((await upload(api, PNG.subarray(0, 12))).url);
  await expect(page.getByText('This image could not be shown.')).toBeVisible();

  const svg = '<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>';
  await view(page, (await upload(api, Buffer.from(svg), { title: 'a.png' })).url);
  await expect(line(page, 1)).toHaveText(svg);
  await expect(picture(page)).toHaveCount(0);
});

test('a text over 16 MiB shows its first lines, and is not fetched', async ({ page, server }) => {
  const { api } = await signUp(page, server);
  const { url, rawUrl } = await upload(api, Buffer.alloc(16 * 2 ** 20 + 1, linesOf(1000)));
  const fetched = [];
  page.on('request', (request) => fetched.push(request.url()));
  await page.goto(url);

  await expect(page.locator('pre')).toContainText(logLine(200));
  await expect(page.getByRole('note')).toContainText('over 16 MiB');
  await expect(page.getByText(/^Expires in/)).toBeVisible();
  await expectAccessible(page);
  await expect(page.getByRole('link', { name: 'Raw' })).toHaveAttribute('href', rawUrl);
  expect(fetched).not.toContain(rawUrl);
});
