import {
  accountOf,
  alert,
  button,
  callApi,
  field,
  fill,
  HOSTILE,
  newAccount,
  pasteAs,
  rows,
  signedInAccount,
  startSession,
} from './account-page';
import { expect, expectAccessible, filesOf, test } from './fixtures';

const titles = (page) => rows(page).getByRole('link');
const tab = (page, name) => page.getByRole('navigation').getByRole('link', { name });
const comeBackTo = (page) =>
  page.evaluate(() => document.dispatchEvent(new Event('visibilitychange', { bubbles: true })));

test('lists and filters pastes, whose titles stay text', async ({ page, server, newVisitor }) => {
  const username = await signedInAccount(page, server);
  await pasteAs(page, server, 'a', { title: HOSTILE, visibility: 'public' });
  await pasteAs(page, server, 'b', { title: '100% done.py', visibility: 'private' });
  await pasteAs(page, server, 'c', { title: '1000 notes.py', visibility: 'members' });
  await pasteAs(page, server, 'd', { title: 'once', visibility: 'public', burn: true });

  await page.goto('/dashboard');
  await expect(titles(page)).toHaveText(['once', '1000 notes.py', '100% done.py', HOSTILE]);
  await expect(page.getByRole('meter')).toHaveAttribute('aria-valuetext', '4 bytes of 1 GiB');
  await expectAccessible(page);

  await field(page, 'Visibility').selectOption('Members');
  await expect(rows(page)).toHaveText([/1000 notes.*Members/]);
  await field(page, 'Visibility').selectOption('Any');
  await field(page, 'Language').selectOption('Python');
  await expect(titles(page)).toHaveText(['1000 notes.py', '100% done.py']);
  await field(page, 'Search').fill(' 0% D ');
  await expect(titles(page)).toHaveText(['100% done.py']);
  await field(page, 'Visibility').selectOption('Public');
  await expect(page.getByText('No paste matches.')).toBeVisible();
  await page.reload();
  await expect(field(page, 'Search')).toHaveValue('0% D');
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
  await expect(rows(page)).toHaveCount(25);
  await button(page, 'Show more').press('Enter');
  await expect(rows(page).nth(25).getByRole('checkbox')).toBeFocused();
  for (const count of [75, 100, 103]) {
    await button(page, 'Show more').click();
    await expect(rows(page)).toHaveCount(count);
  }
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

test('a list that is slow or fails says so, and ticks outlast a filter', async ({
  page,
  server,
}) => {
  await signedInAccount(page, server);
  for (const title of ['hidden', 'shown', 'kept']) await pasteAs(page, server, 'x', { title });
  const held = new Promise((resolve) => page.route(/pastes\?preview/, resolve, { times: 1 }));
  await page.goto('/dashboard');
  await expect(page.getByText('Loading…')).toBeVisible();
  await (await held).abort();
  await expect(alert(page)).toHaveText(/Check your connection/);
  await button(page, 'Try again').click();

  await field(page, 'Select hidden').check();
  await field(page, 'Search').fill('shown');
  await field(page, 'Select all 1 shown').check();
  await button(page, 'Delete 2 pastes').click();
  await expect(page.getByRole('dialog')).toContainText('includes 1 paste that the list is not');
  await expect(rows(page, 'To delete')).toHaveText(['hidden', 'shown']);
  await expectAccessible(page);
  await button(page, 'Delete for good').click();
  await expect(page.getByText('Deleted 2 pastes.')).toBeVisible();
  await field(page, 'Search').clear();
  await expect(titles(page)).toHaveText(['kept']);
});

test('claims the chosen pastes that this browser made', async ({ page, server, createPaste }) => {
  const made = {};
  for (const title of [HOSTILE, 'left alone', 'ended'])
    made[title] = await createPaste('x', { title });
  await fetch(`${server.contentUrl}/api/v1/pastes/${made.ended.id}`, {
    method: 'DELETE',
    headers: { 'X-Delete-Token': made.ended.deleteToken },
  });
  // Not /recent, which would forget the deleted paste if it read the list after this.
  await page.goto('/signin');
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
  await expect(page.getByText('Added 1 paste to your account. The rest are gone')).toBeVisible();
  await expect(titles(page)).toHaveText([HOSTILE]);
  await expect(page.getByText('made 1 paste without an account')).toBeVisible();

  await button(page, 'Sign out').click();
  await page.waitForURL('/');
  expect(await accountOf(page)).toBeNull();
  await page.goto('/recent');
  await expect(page.getByRole('listitem').getByRole('link')).toHaveText(['left alone']);
});

test('rows are named by their first lines, and each can be copied and deleted', async ({
  page,
  context,
  server,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await signedInAccount(page, server);
  const open = await pasteAs(page, server, `\n${HOSTILE}\nsecond line`);
  await pasteAs(page, server, 'not to be listed', { visibility: 'private' });
  const burns = [];
  for (const title of ['by its row', 'by its tick'])
    burns.push(await pasteAs(page, server, 'not to be listed', { burn: true, title }));
  await page.goto(open.url);
  await page.goto('/dashboard');
  await expect(titles(page)).toHaveText(['by its tick', 'by its row', /^Untitled/, HOSTILE]);
  await expect(rows(page).last()).toContainText(/just now|minutes ago/);
  await expect(rows(page).last()).toContainText('second line');
  await expect(page.getByText('not to be listed')).toHaveCount(0);
  await button(page, `Copy the link to ${HOSTILE}`).click();
  await expect(rows(page).last()).toContainText('Copied');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(open.url);

  const read = ({ id }) => callApi(server, 'POST', `/pastes/${id}/reveal`);
  await read(burns[0]);
  await button(page, 'Delete by its row').click();
  await button(page, 'Delete for good').click();
  await expect(page.getByText('by its row: It had already been read')).toBeFocused();

  await field(page, 'Select all 3 shown').check();
  await read(burns[1]);
  await button(page, 'Delete 3 pastes').click();
  await button(page, 'Delete for good').click();
  await expect(page.getByText('Deleted 2 pastes. by its tick: It had already been')).toBeVisible();
  await page.goto(open.url);
  await expect(page.getByRole('heading', { name: 'Deleted' })).toBeVisible();
});

test('an unfinished upload is shown apart, and cancelling it frees its storage', async ({
  page,
  server,
}) => {
  await signedInAccount(page, server);
  await pasteAs(page, server, 'x');
  const data = { size: 5 * 2 ** 20, fileName: 'dump.tar.gz' };
  await page.request.post('/api/v1/uploads', { data, headers: { Origin: server.siteUrl } });
  await page.goto('/dashboard');
  await expect(rows(page, 'Unfinished uploads')).toContainText(['dump.tar.gz']);
  await expect(page.getByText('1 paste', { exact: true })).toBeVisible();
  await expect(page.getByRole('meter')).toHaveAttribute('aria-valuetext', /^5(\.0)? MiB/);
  await expectAccessible(page);

  await button(page, 'Cancel upload of dump.tar.gz').click();
  await button(page, 'Stop and discard it').click();
  await expect(page.getByText('Cancelled the upload of dump.tar.gz.')).toBeFocused();
  await expect(page.getByRole('meter')).toHaveAttribute('aria-valuetext', '1 byte of 1 GiB');
  await expect(titles(page)).toHaveText(['x']);
});

test('makes a request link, sees what arrives, and closes it', async ({ page, server }) => {
  const send = (id, body) =>
    callApi(server, 'POST', `/requests/${id}/pastes?title=${body}`, { body });
  await signedInAccount(page, server);
  await pasteAs(page, server, 'x', { title: 'my own' });
  const headers = { Origin: server.siteUrl };
  const data = { title: 'Other' };
  const other = await (await page.request.post('/api/v1/requests', { data, headers })).json();
  await page.goto('/dashboard?request=any');
  await expect(page.getByText('Your inbox is empty.')).toBeVisible();

  await button(page, 'New request link').click();
  await page.getByText('Expiry and limits').click();
  await fill(page, { Title: HOSTILE, 'Number of uses': '3', 'Size limit': '9 GB' }, 'Make link');
  await expect(alert(page)).toHaveText(/This site takes pastes of up to/);
  await expectAccessible(page);
  await fill(page, { 'Size limit': '2 KiB' }, 'Make link');
  const made = rows(page, 'Open request links').first();
  await expect(field(made, 'request link')).toBeFocused();
  const url = await field(made, 'request link').inputValue();
  await expect(field(made, 'curl command')).toHaveValue(`curl -F file=@FILE ${url}`);

  const id = url.split('/').at(-1);
  await send(other.id, 'first');
  await send(id, 'second');
  await comeBackTo(page);
  await expect(rows(page)).toContainText([`Received for ${HOSTILE}`, 'Received for Other']);
  await expect(tab(page, 'Inbox')).toHaveText('Inbox 2 new');
  await expect(made).toContainText('1 of 3 usedUp to 2 KiB');
  await expectAccessible(page);
  await field(page, 'Request link').selectOption('Other');
  await expect(titles(page)).toHaveText(['first']);
  await expect(page).toHaveURL(`/dashboard?request=${other.id}`);

  await button(page, `Close ${HOSTILE}`).click();
  await button(page, 'Close for good').click();
  await expect(page.getByText('takes no more pastes')).toBeFocused();
  expect((await send(id, 'late')).status).toBe(410);
  await page.getByText('2 earlier links').click();
  await expect(rows(page, 'Earlier request links')).toContainText(['Closed', 'Used up']);

  await tab(page, 'All').click();
  await expect(rows(page)).toHaveText([/Received/, /Received/, /my own/]);
  await field(page, 'Select all 3 shown').check();
  await button(page, 'Delete 3 pastes').click();
  await button(page, 'Delete for good').click();
  await expect(page.getByText('Deleted 3 pastes.')).toBeVisible();
});

test('shows the views left and when each was used, to the last', async ({ page, server }) => {
  await signedInAccount(page, server);
  const { id } = await pasteAs(page, server, 'x', { title: 'twice', maxViews: 2 });
  const read = () => callApi(server, 'POST', `/pastes/${id}/reveal`);
  await read();
  await page.goto('/dashboard');
  await expect(rows(page)).toContainText(['1 of 2 views left']);
  await page.getByText('Read once').click();
  await expect(rows(page, 'When it was read')).toHaveCount(1);

  await read();
  await tab(page, 'Used up or expired').click();
  await expect(rows(page, 'Used up or expired')).toHaveText([/^twiceAll 2 views used/]);
  await page.reload();
  await expect(rows(page, 'Used up or expired')).toContainText([id]);
  await page.getByText('Read 2 times').click();
  await expect(rows(page, 'When it was read')).toHaveCount(2);
  await expectAccessible(page);
});

test('finds pastes by words or part of a name, and opens the line', async ({ page, server }) => {
  await signedInAccount(page, server);
  await pasteAs(page, server, 'order', { title: 'guarded', burn: true });
  await pasteAs(page, server, 'x', { title: 'Reordering', burn: true });
  const files = filesOf({ 'a.txt': 'x', 'b c.sql': `select *\nfrom shop.ORDER_items ${HOSTILE}` });
  const data = { title: 'Slow query', files };
  await page.request.post('/api/v1/pastes/json', { data, headers: { Origin: server.siteUrl } });
  const indexed = async () =>
    (await (await page.request.get('/api/v1/pastes?q=shop')).json()).items;
  await expect.poll(indexed).toHaveLength(1);

  await page.goto('/dashboard?title=absent');
  await expect(page.getByText('It does not look inside pastes with a password')).toBeVisible();
  await field(page, 'Search').fill('(*');
  await expect(page.getByText('Only titles and file names were searched')).toBeVisible();
  await field(page, 'Search').fill('order');
  await expect(titles(page)).toHaveText(['Slow query', 'Reordering']);
  await expect(page).toHaveURL('/dashboard?q=order');
  await expect(page.locator('mark')).toHaveText(['ORDER', 'order']);
  await expect(rows(page).first()).toContainText(HOSTILE);
  await expectAccessible(page);
  await titles(page).first().click();
  await expect(page).toHaveURL(/#file=b%20c\.sql&L2$/);
  await expect(page.locator('#L2')).toContainText('ORDER_items');
});
