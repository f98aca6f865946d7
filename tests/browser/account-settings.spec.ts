import fs from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import {
  accountOf,
  alert,
  asAdmin,
  button,
  callApi,
  field,
  fill,
  HOSTILE,
  PASSWORD,
  pasteAs,
  rows,
  section,
  signedInAccount,
  signedInFlag,
  signInByForm,
  startSession,
} from './account-page';
import { expect, expectAccessible, test } from './fixtures';

test('the top bar fits a small phone, for a user and for a moderator', async ({
  server,
  newVisitor,
}) => {
  const page = await newVisitor({ viewport: { width: 320, height: 600 }, hasTouch: true });
  const username = await signedInAccount(page, server);
  for (const role of ['user', 'moderator']) {
    await asAdmin(server, 'PATCH', `/admin/users/${username}`, { role });
    await page.goto('/settings');
    await expect(page.getByRole('link', { name: 'My pastes' })).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth), role).toBe(320);
  }
  await expectAccessible(page);
});

test('defaults are kept, and apply to new pastes', async ({ page, server }) => {
  await signedInAccount(page, server);
  await page.goto('/settings');
  await expect(button(page, 'Save defaults')).toBeEnabled();
  await field(page, 'Expiry').selectOption('Never expires');
  await field(page, 'Visibility').selectOption('Private');
  await button(page, 'Save defaults').click();
  await expect(page.getByText('Saved.')).toBeVisible();

  await page.reload();
  await expect(field(page, 'Expiry')).toHaveValue('never');
  await expect(field(page, 'Visibility')).toHaveValue('private');
  const { id, expiresAt } = await pasteAs(page, server, 'mine');
  expect(expiresAt).toBeNull();
  expect((await callApi(server, 'POST', `/pastes/${id}/reveal`)).status).toBe(403);
});

test("a new password ends another browser's session, and loses nothing typed there", async ({
  page,
  server,
  newVisitor,
}) => {
  const username = await signedInAccount(page, server);
  const other = await newVisitor();
  await startSession(other, username);
  await Promise.all([page.goto('/settings'), other.goto('/settings')]);
  await expect(other.getByText('You have no tokens.')).toBeVisible();

  const form = section(page, 'Password');
  await fill(
    form,
    { 'Current password': 'not this', 'New password': 'a new password' },
    'Change password',
  );
  await expect(field(form, 'Current password')).toHaveAccessibleDescription(/not your current/);
  await fill(form, { 'Current password': PASSWORD }, 'Change password');
  await expect(form.getByText('Password saved.')).toBeVisible();
  await expect(field(form, 'New password')).toBeEmpty();
  expect(await accountOf(page)).toMatchObject({ username });
  expect(await accountOf(other)).toBeNull();

  await fill(other, { 'Token name': 'laptop' }, 'Create token');
  const opened = other.context().waitForEvent('page');
  await alert(other).getByRole('link', { name: 'Sign in in a new tab' }).first().click();
  const tab = await opened;
  await signInByForm(tab, username, 'a new password');
  await tab.waitForURL('/dashboard');
  await button(other, 'Create token').click();
  await expect(rows(other, 'Tokens')).toContainText(['laptop']);
});

test('a token is shown once, shows its last use, and can be revoked', async ({ page, server }) => {
  await signedInAccount(page, server);
  await page.goto('/settings');
  await expect(page.getByText('You have no tokens.')).toBeVisible();
  await field(page, 'Expires').selectOption('In 1 week');
  await field(page, 'Access').selectOption('Read-only');
  await fill(page, { 'Token name': HOSTILE }, 'Create token');
  await expect(field(page, 'new token')).toBeFocused();
  const token = await field(page, 'new token').inputValue();
  const row = rows(page, 'Tokens');
  await expect(row).toContainText(`${HOSTILE}Read-onlyNever usedExpires`);
  await expectAccessible(page);

  expect((await callApi(server, 'GET', '/pastes', { token })).status).toBe(200);
  expect((await callApi(server, 'POST', '/pastes', { token, body: 'x' })).status).toBe(403);
  await page.reload();
  await expect(row).toContainText('Last used');
  expect(await page.content()).not.toContain(token);

  await button(page, `Revoke ${HOSTILE}`).click();
  await expect(page.getByRole('dialog')).toContainText(HOSTILE);
  await button(page, 'Revoke for good').click();
  await expect(page.getByText('Token revoked.')).toBeFocused();
  await expect(page.getByText('You have no tokens.')).toBeVisible();
  expect((await callApi(server, 'GET', '/pastes', { token })).status).toBe(401);

  await field(page, 'Access').selectOption('Create-only');
  await fill(page, { 'Token name': 'CI' }, 'Create token');
  await expect(row).toContainText('CICreate-onlyNever used');
  const forCi = { token: await field(page, 'new token').inputValue() };
  expect((await callApi(server, 'POST', '/pastes', { ...forCi, body: 'x' })).status).toBe(201);
  expect((await callApi(server, 'GET', '/pastes', forCi)).status).toBe(403);
});

test('exports everything, then deletes the account and its pastes', async ({ page, server }) => {
  const username = await signedInAccount(page, server);
  const text = 'one\r\n日本😀\r\n';
  const { id } = await pasteAs(page, server, text, { title: 'notes.txt' });
  await page.goto('/settings');
  await expect.poll(() => signedInFlag(page)).toBe('1');

  const started = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Download as ZIP' }).click();
  const files = unzipSync(fs.readFileSync(await (await started).path()));
  expect(strFromU8(files[`pastes/${id}-notes.txt`])).toBe(text);
  expect(JSON.parse(strFromU8(files['account.json']))).toMatchObject({ username });

  await button(page, 'Delete account').click();
  const dialog = page.getByRole('dialog');
  await fill(
    dialog,
    { 'Type your username': 'someone', 'Current password': 'not this' },
    'Delete for good',
  );
  await expect(alert(page)).toHaveText(`Type ${username} to confirm.`);
  await fill(dialog, { 'Type your username': username }, 'Delete for good');
  await expect(alert(page)).toHaveText(/not your current password/);
  await expectAccessible(page);
  await fill(dialog, { 'Current password': PASSWORD }, 'Delete for good');

  await page.waitForURL('/');
  expect(await signedInFlag(page)).toBeNull();
  expect((await callApi(server, 'GET', `/pastes/${id}`)).status).toBe(410);
  expect((await page.request.get(`/u/${username}`)).status()).toBe(404);
});
