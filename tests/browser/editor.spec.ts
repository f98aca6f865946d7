import { decryptPaste } from '@/lib/shared/encryption/encryption';
import { parseFragment } from '@/lib/shared/paste/fragment';
import { encodePasswordHeader } from '@/lib/shared/api/password-header';
import {
  alertOf,
  browserStorage,
  metadata,
  openEditor,
  save,
  saveButton,
  setOptions,
  shared,
  storedBytes,
  storedText,
  textBox,
  untilEditing,
  untilOpened,
} from './editor-page';
import { expect, expectAccessible, test } from './fixtures';

const CREATES = '**/api/v1/pastes?*';

test('a typed script is detected, saved with LF, and its link copied', async ({
  page,
  context,
  server,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await openEditor(page);
  await page.keyboard.type('#!/bin/sh\necho "hi"\n');
  await expect(page.getByLabel('Language').locator(':checked')).toHaveText('Shell (auto)');
  await expect(page.locator('.syntax-string')).toHaveText('"hi"');
  await expect(page.getByRole('meter')).toHaveText('20 bytes of 12 MiB');
  await expectAccessible(page);

  const id = await save(page, 'Control+s');
  expect(await storedText(server, id)).toBe('#!/bin/sh\necho "hi"\n');
  expect(await metadata(server, id)).toMatchObject({
    syntax: 'shellscript',
    visibility: 'unlisted',
  });
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(`${server.siteUrl}/${id}`);

  await page.goBack();
  await untilEditing(page);
  await expect(page.getByRole('meter')).toHaveText('0 bytes of 12 MiB');
});

test('nothing typed is trimmed, indented, closed or run, and every option is sent', async ({
  page,
  server,
}) => {
  const typed = '\n  a\n\n<div>("[\n$ C:\\x \\1 </script><!-- a=1&b+c%20 日本😀\n\n';
  const title = '<img src=x onerror=alert(1)> & 日本';
  await openEditor(page);
  await page.getByLabel('Language').selectOption('html');
  await page.getByLabel('Expiry').selectOption('1h');
  await setOptions(page, { visibility: 'Public' });
  await page.getByLabel('Title').fill(title);
  await page.getByLabel('Title').press('Enter');
  await page.keyboard.type(typed);
  await saveButton(page).click();

  const id = await untilOpened(page);
  expect(await storedText(server, id)).toBe(typed);
  const paste = await metadata(server, id);
  expect(paste).toMatchObject({ title, syntax: 'html', visibility: 'public', charset: 'utf-8' });
  expect(Date.parse(paste.expiresAt) - Date.parse(paste.createdAt)).toBe(3_600_000);
});

test('what was filled in before the scripts arrived is kept', async ({ page, server }) => {
  let arrive;
  const arrived = new Promise((resolve) => (arrive = resolve));
  await page.route('**/_next/**/*.js', (route) => arrived.then(() => route.continue()));
  await page.goto('/', { waitUntil: 'commit' });
  await expect(page.locator('textarea')).toBeFocused();
  await page.getByLabel('Title').fill('early');
  await page.getByLabel('Expiry').selectOption('never');
  await setOptions(page, { burn: true });
  await textBox(page).fill('typed soon');
  for (const _ of 'soon') await page.keyboard.press('ArrowLeft');

  arrive();
  await untilEditing(page);
  await page.keyboard.type('very ');
  await expect(page.getByLabel('Title')).toHaveValue('early');
  await saveButton(page).click();
  const { id } = await shared(page);
  expect(await metadata(server, id)).toMatchObject({ burn: true, expiresAt: null });
  expect(await storedText(server, id)).toBe('typed very soon');
});

test('Tab leaves the text until Ctrl+M turns it to indenting, and Escape frees it', async ({
  page,
}) => {
  await openEditor(page);
  await page.keyboard.press('Shift+Tab');
  await expect(page.getByLabel('Theme')).toBeFocused();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Control+m');
  await page.keyboard.press('Tab');
  await expect(page.getByRole('meter')).toHaveText('1 byte of 12 MiB');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Shift+Tab');
  await expect(page.getByLabel('Theme')).toBeFocused();
});

test('an empty paste and a blank password are refused in words', async ({ page }) => {
  await openEditor(page);
  await page.keyboard.press('Control+Enter');
  await expect(alertOf(page)).toContainText('There is no text yet');
  await page.keyboard.type('a\u202eb');
  await expect(alertOf(page)).toBeHidden();
  await expect(page.locator('.cm-specialChar')).toBeVisible();

  await setOptions(page, { password: '  ' });
  await saveButton(page).click();
  await expect(alertOf(page)).toContainText('The password is only spaces');
  await page.getByRole('button', { name: 'Options' }).click();
  await expect(page.getByLabel('Private')).toBeDisabled();
  await expect(page.getByRole('link', { name: 'Sign in' })).toBeVisible();
  await expectAccessible(page);
});

test('a burn paste with a password is shared without being opened', async ({ page, server }) => {
  await openEditor(page);
  await page.keyboard.type('read me once');
  await setOptions(page, { password: ' pässwörd 鍵 ', burn: true });
  await saveButton(page).click();

  const { id } = await shared(page);
  await expect(page.getByRole('heading', { name: /^Saved/ })).toBeFocused();
  await expect(page.getByText('It can be read once')).toBeVisible();
  await expect(page.getByRole('img', { name: 'QR code' })).toBeVisible();
  expect(new URL(page.url()).pathname).toBe('/');
  await expectAccessible(page);
  const password = { 'X-Paste-Password': encodePasswordHeader('pässwörd 鍵') };
  expect(await storedText(server, id, password)).toBe('read me once');
});

test('a lost reply is retried as the same ciphertext, and the server learns nothing', async ({
  page,
  context,
  server,
}) => {
  const requests = [];
  context.on('request', (request) => requests.push(request));
  let firstId;
  await page.route(
    CREATES,
    async (route) => {
      firstId = (await (await route.fetch()).json()).id;
      await route.abort();
    },
    { times: 1 },
  );
  await openEditor(page);
  await page.keyboard.type('print("marmalade")');
  await page.getByLabel('Title').fill('quince.py');
  await setOptions(page, { encrypt: true });
  const size = Number(await page.getByRole('meter').getAttribute('aria-valuenow'));
  await saveButton(page).click();
  await expect(alertOf(page)).toContainText('could not be reached');
  await expect(textBox(page)).toHaveText('print("marmalade")');

  await page.getByRole('button', { name: 'Try again' }).click();
  expect(await untilOpened(page)).toBe(firstId);
  const { key } = parseFragment(new URL(page.url()).hash);
  const envelope = await storedBytes(server, firstId);
  expect(envelope.length).toBe(size);
  const opened = await decryptPaste(new Uint8Array(envelope), key);
  expect(opened).toMatchObject({ title: 'quince.py', syntax: 'python' });
  expect(Buffer.from(opened.bytes).toString()).toBe('print("marmalade")');

  const sent = requests.map((request) =>
    [request.url().split('#')[0], JSON.stringify(request.headers()), request.postData()].join(),
  );
  const seen = [...sent, envelope, server.output(), await browserStorage(page)].join();
  for (const secret of ['marmalade', 'quince', 'syntax=', key]) expect(seen).not.toContain(secret);
});

test('a stalled upload can be stopped, and a changed paste is a new request', async ({
  page,
  server,
}) => {
  const keys = [];
  await page.route(CREATES, (route) => {
    keys.push(route.request().headers()['idempotency-key']);
    if (keys.length > 1) return route.continue();
  });
  await openEditor(page);
  await page.keyboard.type('one');
  await page.keyboard.press('Control+Enter');
  await expect(page.getByRole('progressbar')).toBeVisible();
  await page.keyboard.press('Control+Enter');
  await page.keyboard.type(' not while saving');
  await page.getByRole('button', { name: 'Stop' }).click();
  await untilEditing(page);

  await textBox(page).press('End');
  await page.keyboard.type(' two');
  expect(await storedText(server, await save(page))).toBe('one two');
  expect(new Set(keys).size).toBe(2);
  expect(keys).toHaveLength(2);
});

test('with storage switched off, the delete token is shown and works', async ({ page, server }) => {
  await page.addInitScript(() => {
    for (const name of ['localStorage', 'sessionStorage', 'indexedDB']) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('Access is denied.', 'SecurityError');
        },
      });
    }
  });
  await openEditor(page);
  await page.keyboard.type('nowhere to keep it');
  await expect(page.getByText('This browser cannot keep a draft')).toBeVisible();
  await saveButton(page).click();

  const { id, deleteToken } = await shared(page);
  await expect(page.locator('code')).toContainText(`X-Delete-Token: ${deleteToken}`);
  await page.getByRole('button', { name: 'Delete this paste' }).click();
  await page.getByRole('button', { name: 'Delete for good' }).click();
  await expect(page.getByRole('heading', { name: 'Deleted' })).toBeVisible();
  expect(await metadata(server, id)).toMatchObject({ code: 'gone' });

  await page.goto('/recent');
  await expect(page.getByText('does not let the site store anything')).toBeVisible();
});

test('recent pastes are listed as text, and deleted from the list', async ({ page, server }) => {
  const title = '<b>bold</b>';
  await openEditor(page);
  await page.keyboard.type('listed');
  await page.getByLabel('Title').fill(title);
  const id = await save(page);

  await page.goto('/recent');
  await expect(page.getByRole('link', { name: title })).toHaveAttribute('href', `/${id}`);
  await expectAccessible(page);
  await page.getByRole('button', { name: `Delete ${title}` }).click();
  await expect(page.getByText('stop working for everyone. This cannot')).toBeVisible();
  await page.route(`**/pastes/${id}`, (route) => route.abort(), { times: 1 });
  await page.getByRole('button', { name: 'Delete for good' }).click();
  await expect(alertOf(page)).toContainText('may not have been deleted. The server could not');

  await page.getByRole('button', { name: 'Delete for good' }).click();
  await expect(page.getByText('Nothing yet')).toBeVisible();
  await expect(page.locator(':focus')).toContainText('Deleted');
  expect(await metadata(server, id)).toMatchObject({ code: 'gone', reason: 'deleted' });
});

test('a retry long after a lost reply does not get back a paste that is expiring', async ({
  page,
}) => {
  const keys = [];
  await page.route(CREATES, (route) =>
    keys.push(route.request().headers()['idempotency-key']) === 1
      ? route.abort()
      : route.continue(),
  );
  await openEditor(page);
  await page.keyboard.type('short-lived');
  await page.getByLabel('Expiry').selectOption('10m');
  await saveButton(page).click();
  await expect(alertOf(page)).toContainText('could not be reached');
  await page.evaluate((later) => (Date.now = () => later), Date.now() + 6 * 60_000);
  await save(page);
  expect(new Set(keys).size).toBe(2);
});

test('pasted progress lines keep their carriage returns', async ({ page, server }) => {
  await openEditor(page);
  await textBox(page).evaluate((box) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', '10%\r100%\r\ndone\n');
    box.dispatchEvent(
      new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }),
    );
  });
  expect(await storedText(server, await save(page))).toBe('10%\r100%\ndone\n');
});

test('the page with a new key asks before leaving, unless the link is on the clipboard', async ({
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const asked = [];
  page.on('dialog', (dialog) => (asked.push(dialog.type()), dialog.dismiss()));
  await openEditor(page);
  await page.keyboard.type('for one reader');
  await setOptions(page, { burn: true, encrypt: true });
  await saveButton(page).click();
  const { link } = await shared(page);
  await Promise.all([
    context.waitForEvent('page').then((tab) => tab.close()),
    page.getByRole('link', { name: 'Recent pastes' }).click(),
  ]);

  await page.getByRole('button', { name: 'Copy delete link' }).click();
  await expect(page.getByRole('button', { name: 'Copied delete link' })).toBeVisible();
  await page.getByRole('link', { name: 'New paste' }).click({ noWaitAfter: true });
  await expect.poll(() => asked).toEqual(['beforeunload']);
  expect((await shared(page)).link).toBe(link);

  await page.getByRole('textbox', { name: 'link', exact: true }).press('ControlOrMeta+c');
  await page.getByRole('link', { name: 'New paste' }).click();
  await untilEditing(page);
  expect(asked).toHaveLength(1);
});
