import {
  accountOf,
  alert,
  button,
  callApi,
  field,
  HOSTILE,
  newAccount,
  pasteAs,
  rows,
  signedInAccount,
  startSession,
} from './account-page';
import { expect, expectAccessible, test } from './fixtures';

const titles = (page) => rows(page).getByRole('link');

test('lists and filters pastes, whose titles stay text', async ({ page, server, newVisitor }) => {
  const username = await signedInAccount(page, server);
  await pasteAs(page, server, 'a', { title: HOSTILE, visibility: 'public' });
  await pasteAs(page, server, 'b', { title: '100% done.py', visibility: 'private' });
  await pasteAs(page, server, 'c', { title: '1000 notes.py' });
  await pasteAs(page, server, 'd', { title: 'once', visibility: 'public', burn: true });

  await page.goto('/dashboard');
  await expect(titles(page)).toHaveText(['once', '1000 notes.py', '100% done.py', HOSTILE]);
  await expect(page.getByRole('meter')).toHaveAttribute('aria-valuetext', '4 bytes of 1 GiB');
  await expectAccessible(page);

  await field(page, 'Language').selectOption('Python');
  await expect(titles(page)).toHaveText(['1000 notes.py', '100% done.py']);
  await field(page, 'Title').fill('0% D');
  await expect(titles(page)).toHaveText(['100% done.py']);
  await field(page, 'Visibility').selectOption('Public');
  await expect(page.getByText('No paste matches.')).toBeVisible();
  await page.reload();
  await expect(field(page, 'Title')).toHaveValue('0% D');
  await expect(page.getByText('No paste matches.')).toBeVisible();

  const stranger = await newVisitor();
  await stranger.goto(`/u/${username.toUpperCase()}`);
  await expect(titles(stranger)).toHaveText([HOSTILE]);
  await expectAccessible(stranger);
  expect(await (await stranger.request.get(`/u/${username}`)).text()).toContain('>&lt;img src=x');
  expect((await stranger.request.get('/u/nobody-at-all')).status()).toBe(404);
});

test('pages through a long list, and deletes more than one call takes', async ({
  page,
  server,
}) => {
  await signedInAccount(page, server);
  const kept = await pasteAs(page, server, 'kept', { title: 'kept' });
  const [doomed] = await Promise.all(Array.from({ length: 102 }, () => pasteAs(page, server, 'x')));

  await page.goto('/dashboard');
  await expect(rows(page)).toHaveCount(50);
  await button(page, 'Show more').press('Enter');
  await expect(rows(page).nth(50).getByRole('checkbox')).toBeFocused();
  await button(page, 'Show more').click();
  await expect(rows(page)).toHaveCount(103);
  await expect(button(page, 'Show more')).toBeHidden();

  await field(page, 'Select all 103 shown').check();
  await field(page, 'Select kept').uncheck();
  await button(page, 'Delete 102 pastes').press('Enter');
  await button(page, 'Cancel').press('Enter');
  await expect(button(page, 'Delete 102 pastes')).toBeFocused();
  await page.keyboard.press('Enter');
  await button(page, 'Delete for good').click();
  await expect(page.getByText('Deleted 102 pastes.')).toBeFocused();
  await expect(titles(page)).toHaveText(['kept']);
  await expect(page.getByText('1 paste', { exact: true })).toBeVisible();
  expect((await callApi(server, 'GET', `/pastes/${doomed.id}`)).status).toBe(410);
  expect((await callApi(server, 'GET', `/pastes/${kept.id}`)).status).toBe(200);
});

test('a list that is slow or fails says so, and a filter hides nothing to delete', async ({
  page,
  server,
}) => {
  await signedInAccount(page, server);
  for (const title of ['hidden', 'shown']) await pasteAs(page, server, 'x', { title });
  const held = new Promise((resolve) => page.route('**/api/v1/pastes', resolve, { times: 1 }));
  await page.goto('/dashboard');
  await expect(page.getByText('Loading…')).toBeVisible();
  await (await held).abort();
  await expect(alert(page)).toHaveText(/Check your connection/);
  await button(page, 'Try again').click();

  await field(page, 'Select all 2 shown').check();
  await field(page, 'Title').fill('shown');
  await button(page, 'Delete 1 paste').click();
  await expectAccessible(page);
  await button(page, 'Delete for good').click();
  await expect(page.getByText('Deleted 1 paste.')).toBeVisible();
  await field(page, 'Title').clear();
  await expect(titles(page)).toHaveText(['hidden']);
});

test('claims the chosen pastes that this browser made', async ({ page, server, createPaste }) => {
  const made = {};
  for (const title of [HOSTILE, 'left alone', 'ended'])
    made[title] = await createPaste('x', { title });
  await fetch(`${server.contentUrl}/api/v1/pastes/${made.ended.id}`, {
    method: 'DELETE',
    headers: { 'X-Delete-Token': made.ended.deleteToken },
  });
  await page.goto('/recent');
  await page.evaluate((pastes) => {
    for (const [title, { id, deleteToken, expiresAt }] of Object.entries(pastes)) {
      const paste = { id, deleteToken, expiresAt, title, createdAt: new Date().toISOString() };
      localStorage.setItem(`pastewell:paste:${id}`, JSON.stringify(paste));
    }
  }, made);

  await startSession(page, await newAccount(server));
  await page.goto('/dashboard');
  await expect(page.getByText('made 3 pastes without an account')).toBeVisible();
  await button(page, 'Choose which to add').click();
  await page.getByRole('checkbox', { name: 'left alone' }).uncheck();
  await expectAccessible(page);
  await button(page, 'Add').click();
  await expect(page.getByText('Added 1 paste to your account. The rest had ended')).toBeVisible();
  await expect(titles(page)).toHaveText([HOSTILE]);
  await expect(page.getByText('made 1 paste without an account')).toBeVisible();

  await button(page, 'Sign out').click();
  await page.waitForURL('/');
  expect(await accountOf(page)).toBeNull();
  await page.goto('/recent');
  await expect(page.getByRole('listitem').getByRole('link')).toHaveText(['left alone']);
});
