import { encryptPaste } from '../../lib/shared/encryption/encryption';
import { EICAR } from '../support/scan-samples';
import { dialog, newAddress, news, test } from './abuse-site';
import { button, field, fill, HOSTILE, pasteAs, rows, section } from './account-page';
import { expect, expectAccessible } from './fixtures';

test.beforeEach(async ({ operator }) => {
  const { items } = await operator('GET', '/queue');
  for (const { paste } of items) await operator('POST', `/pastes/${paste.id}/dismiss`);
});

test('a wrong ban shows its reach, clears the queue, and is undone beyond the first page', async ({
  page,
  server,
  createPaste,
  signInAs,
  api,
  operator,
}) => {
  const office = newAddress();
  await page.context().setExtraHTTPHeaders(office);
  await signInAs(page, 'admin');
  const staffs = await pasteAs(page, server, 'mine');
  const pastes = [];
  for (const title of ['A', 'B', 'C', HOSTILE])
    pastes.push(await createPaste('x', { title }, office));
  pastes.push(await createPaste('once', { burn: true }, office));
  for (const { id } of pastes.slice(0, 2))
    await api('POST', `/pastes/${id}/reports`, { reason: 'spam' });
  const statuses = () =>
    Promise.all(
      [staffs, ...pastes].map(async ({ id }) => (await api('GET', `/pastes/${id}`)).status),
    );

  await page.goto('/admin');
  await button(page, 'Ban author').click();
  await expect(dialog(page)).toContainText(
    /5 active pastes.*1 paste by moderators or admins will stay/,
  );
  await expectAccessible(page);
  await dialog(page).getByLabel('all of its pastes').check();
  await fill(dialog(page), { Reason: 'The wrong office' }, 'Ban');
  await expect(news(page, 'Banned')).toBeVisible();
  expect(await rows(page, 'Queue').count()).toBe(0);
  await operator('POST', `/pastes/${pastes[0].id}/erase`);

  await page.route('**/api/v1/admin/takedowns**', (route) => {
    const url = new URL(route.request().url());
    url.searchParams.set('limit', '2');
    return route.continue({ url: url.href });
  });
  await page.getByRole('link', { name: 'Takedowns' }).click();
  await page.getByRole('link', { name: 'All from this ban' }).first().click();
  await expect(page.getByText('takedowns of one ban')).toBeVisible();
  await field(page, 'Reason contains').fill('another');
  await expect(page.getByText('No takedown matches')).toBeVisible();
  await field(page, 'Reason contains').fill('WRONG');
  await expect(rows(page, 'Takedowns')).toHaveCount(2);
  await expectAccessible(page);

  await button(page, 'Restore all').click();
  await button(dialog(page), 'Restore all').click();
  await expect(news(page, 'Restored')).toHaveText(
    'Restored 4 pastes. 1 paste could not be brought back.',
  );
  await expect(rows(page, 'Not restored')).toHaveText(`Already erased: 1 paste${pastes[0].id}`);
  await expect(rows(page, 'Takedowns')).toHaveText([/Erased/]);
  await expectAccessible(page);
  expect(await statuses()).toEqual([200, 410, 200, 200, 200, 200]);

  await page.getByRole('link', { name: 'Blocks' }).click();
  await button(page, 'Lift the ban for The wrong office').click();
  await button(dialog(page), 'Lift').click();
  await expect(news(page, 'Lifted')).toBeVisible();
  await page.getByRole('link', { name: 'Look up' }).click();
  await fill(page, { 'Link or id': `[${pastes[0].url}],` }, 'Look up');
  await expect(rows(page, 'Timeline')).toContainText([
    'IP address banned',
    'Taken down by a ban that',
    'IP address ban lifted',
  ]);
});

test("a scanner's takedown is found and restored, unless its reason has changed", async ({
  page,
  createPaste,
  signInAs,
  api,
  operator,
}) => {
  const { id } = await createPaste(EICAR);
  const status = async () => (await api('GET', `/pastes/${id}`)).status;
  await signInAs(page, 'moderator');
  await expect.poll(status).toBe(410);
  await page.goto('/admin/takedowns?source=scanner');
  await expect(rows(page, 'Takedowns').filter({ hasText: id })).toContainText('By a scanner');

  await button(page, `Restore ${id}`).click();
  await operator('POST', `/pastes/${id}/takedown`, { reason: 'Confirmed malware' });
  await button(dialog(page), 'Restore').click();
  await expect(rows(page, 'Not restored')).toContainText('someone else changed the reason');
  expect(await status()).toBe(410);

  await field(page, 'Taken down by').selectOption('A moderator');
  await button(page, `Restore ${id}`).click();
  const loseReply = (route) => route.fetch().then(() => route.abort());
  await page.route('**/takedowns/restore?*', loseReply, { times: 1 });
  await button(dialog(page), 'Restore').click();
  await expect(dialog(page).getByRole('alert')).toContainText('Check your connection');
  await button(dialog(page), 'Restore').click();
  await expect(news(page, 'Nothing was left to restore')).toBeVisible();
  expect(await status()).toBe(200);
});

test("undoing an account's ban leaves down what was taken down for other reasons", async ({
  page,
  server,
  newVisitor,
  signInAs,
  operator,
}) => {
  const author = await newVisitor();
  const username = await signInAs(author, 'user');
  const [bad, good] = [await pasteAs(author, server, 'bad'), await pasteAs(author, server, 'good')];
  await operator('POST', `/pastes/${bad.id}/takedown`, { reason: 'Malware' });
  await operator('POST', '/bans', { username, reason: 'A mistake', endPastes: true });

  await signInAs(page, 'moderator');
  await page.goto('/admin/users');
  await field(page, 'Username').fill(username);
  await expect(rows(page, 'Users')).toHaveCount(1);
  await button(page, `Unban ${username}`).click();
  await button(dialog(page), 'Unban').click();
  await news(page, 'Unbanned').getByRole('link').click();
  await button(page, 'Restore all').click();
  await button(dialog(page), 'Restore all').click();
  await expect(news(page, 'Restored')).toHaveText('Restored 1 paste.');
  const stateOf = async ({ id }) => (await operator('GET', `/pastes/${id}`)).paste.state;
  expect([await stateOf(bad), await stateOf(good)]).toEqual(['takedown', 'live']);
});

test('a filter takes nothing until scripts can act on it', async ({ newVisitor, signInAs }) => {
  const page = await newVisitor({ javaScriptEnabled: false });
  await signInAs(page, 'moderator');
  await page.goto('/admin/takedowns');
  await expect(field(page, 'Reason contains')).toBeDisabled();
  await page.goto('/admin/users');
  await expect(field(page, 'Username')).toBeDisabled();
});

test('a stale takedown is refused, and a restore promises no link that has expired', async ({
  page,
  createPaste,
  signInAs,
  api,
  operator,
}) => {
  const { id } = await createPaste('disputed words');
  await api('POST', `/pastes/${id}/reports`, { reason: 'spam' });
  await signInAs(page, 'moderator');
  await page.goto('/admin');
  await button(page, 'Take down').click();
  await operator('POST', `/pastes/${id}/takedown`, { reason: 'Court order', legal: true });
  await fill(dialog(page), { Reason: 'Spam' }, 'Take down');
  await expect(dialog(page).getByRole('alert')).toContainText(/Nothing was changed.*Court order/);
  await button(dialog(page), 'Cancel').click();

  await button(page, 'Change reason').click();
  await dialog(page).getByLabel('Block its hash').check();
  await fill(dialog(page), { Reason: 'Court order 7' }, 'Change reason');
  await expect(news(page, 'Blocked its hash')).toBeVisible();
  expect((await operator('GET', `/pastes/${id}`)).paste.takedownReason).toBe('Court order 7');
  expect((await api('POST', '/pastes', 'disputed words')).status).toBe(403);

  await page.clock.setFixedTime('2100-01-01');
  await page.goto(`/admin/paste#${id}`);
  await expect(section(page, 'Timeline')).toContainText('Hash blocked');
  await button(page, 'Restore').click();
  await expect(dialog(page)).toContainText('its link will not work again');
  await button(dialog(page), 'Restore').click();
  await expect(news(page, 'It has expired')).toBeVisible();
});

test('an encrypted burn paste is decrypted in the browser, by a pasted key or a reported one', async ({
  page,
  createPaste,
  signInAs,
  api,
}) => {
  const bytes = Buffer.from(`${HOSTILE}\u202e`);
  const sealed = await encryptPaste({ title: 'Inside', syntax: null, charset: 'utf-8', bytes });
  const { id, url } = await createPaste(sealed.envelope, { burn: true, encrypted: true });
  const reporter = newAddress();
  const report = (details) =>
    api('POST', `/pastes/${id}/reports`, { reason: 'spam', details }, reporter);
  const preview = section(page, 'Preview');
  const sent = [];
  page.on('request', (request) => sent.push(request.url(), request.postData()));

  await report('It is a scam');
  await signInAs(page, 'moderator');
  await page.goto(`/admin/paste#${id}`);
  await fill(preview, { 'Key, or the whole link': 'A'.repeat(43) }, 'Decrypt and preview');
  await expect(preview.getByRole('alert')).toHaveText('That is not the key of this paste.');
  await expectAccessible(page);
  await fill(
    preview,
    { 'Key, or the whole link': `${url}#key=${sealed.key}` },
    'Decrypt and preview',
  );
  await expect(preview.locator('pre')).toHaveText(`${HOSTILE}[U+202E]`);
  await expect(rows(page, 'Timeline')).toHaveText([/Previewed/]);

  await report(`The link was ${url}#key=${sealed.key}.`);
  await page.goto('/admin');
  await expect(rows(page, 'Reports')).toHaveText([/It is a scam\s+The link was/]);
  await expect(preview).toContainText('a report has its key');
  await button(page, 'Decrypt and preview').click();
  await expect(preview).toContainText('Title: Inside');
  await expectAccessible(page);
  expect(sent.join()).not.toContain(sealed.key);

  expect((await api('POST', `/pastes/${id}/reveal`)).status).toBe(200);
  expect((await report('Now I have read it')).status).toBe(202);
  await page.reload();
  await expect(preview).toContainText('has used up its views, so its content is gone');
});
