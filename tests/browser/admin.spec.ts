import { createHash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { encryptPaste } from '../../lib/shared/encryption/encryption';
import { zipFiles } from '../../lib/shared/files/zip';
import { EICAR } from '../support/scan-samples';
import { CONTACT, dialog, newAddress, news, test } from './abuse-site';
import { button, field, fill, HOSTILE, newAccount, pasteAs, rows, section } from './account-page';
import { PNG } from './editor-account';
import { expect, expectAccessible } from './fixtures';
import { download, line, view } from './viewer-page';

const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const preview = (page) => section(page, 'Preview');
const caseTitle = (page) => page.locator('#case-title');

async function confirm(page, opener, values, action) {
  await button(page, opener).click();
  await fill(dialog(page), values, action);
  await expect(dialog(page)).toBeHidden();
}

test.beforeEach(async ({ operator }) => {
  const { items } = await operator('GET', '/queue');
  for (const { paste } of items) await operator('POST', `/pastes/${paste.id}/dismiss`);
});

test('a visitor reports, a moderator takes down by keyboard, and a restore brings it back', async ({
  page,
  newVisitor,
  createPaste,
  signInAs,
  api,
}) => {
  const harmless = await createPaste('a shopping list', { title: 'Harmless' });
  await api('POST', `/pastes/${harmless.id}/reports`, { reason: 'spam' });
  const withHidden = (...hidden) =>
    `https://bank.test/login ${HOSTILE} 👩‍💻❤️ ${hidden.join('')}gnp.exe`;
  const text = withHidden('\u202e', '\u2060', '\u3164', '\u{e0041}');
  const { id, url } = await createPaste(text, { title: HOSTILE });

  const visitor = await newVisitor();
  await view(visitor, url);
  await button(visitor, 'More actions').click();
  await button(visitor, 'Report').click();
  await field(visitor, 'Reason').selectOption('Phishing');
  await expect(dialog(visitor).getByRole('link', { name: CONTACT })).toHaveAttribute(
    'href',
    `mailto:${CONTACT}`,
  );
  await expectAccessible(visitor);
  await fill(dialog(visitor), { 'Details (optional)': HOSTILE }, 'Send report');
  await expect(dialog(visitor)).toContainText('Report sent');
  expect((await api('GET', `/pastes/${id}`)).status).toBe(200);

  const moderator = await signInAs(page, 'moderator');
  await page.goto('/admin');
  await expect(preview(page)).toContainText('a shopping list');
  await page.keyboard.press('?');
  await expect(dialog(page)).toContainText('Next paste');
  await page.keyboard.press('Escape');
  await page.keyboard.press('j');
  await expect(caseTitle(page)).toHaveText(HOSTILE);
  await expect(preview(page).locator('pre')).toHaveText(
    withHidden('[U+202E][U+2060][U+3164][U+E0041]'),
  );
  await expect(preview(page)).toContainText('your preview is recorded');
  await expect(rows(page, 'Reports')).toContainText(HOSTILE);
  await expect(page.locator('main :is(img, a[href*="bank"])')).toHaveCount(0);
  await expectAccessible(page);

  await page.keyboard.press('t');
  await expect(field(page, 'Reason')).toBeFocused();
  await page.keyboard.type('Steals passwords\n');
  await expect(news(page, `Took down ${id}`)).toBeFocused();
  await expect(caseTitle(page)).toHaveText('Harmless');
  expect((await visitor.reload()).status()).toBe(410);
  await expect(visitor.getByRole('heading', { name: 'Taken down' })).toBeVisible();
  await expect(visitor.getByRole('main')).not.toContainText('Steals');

  await page.keyboard.press('d');
  await expect(button(dialog(page), 'Dismiss')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page.getByText('Nothing is waiting')).toBeVisible();
  expect((await api('GET', `/pastes/${harmless.id}`)).status).toBe(200);

  const sent = [];
  page.on('request', (request) => sent.push(request.url(), request.postData()));
  await page.keyboard.press('/');
  await fill(page, { 'Link or id': `${url}.txt#key=NeverSent` }, 'Look up');
  await expect(page.getByText('Reason given: Steals passwords')).toBeVisible();
  await expect(preview(page)).toContainText('your preview is recorded');
  await page.keyboard.press('r');
  await expect(button(dialog(page), 'Restore')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(rows(page, 'Timeline')).toContainText([
    `Taken down by ${moderator}`,
    `Restored by ${moderator}`,
  ]);
  await expectAccessible(page);
  expect([...sent, page.url()].join()).not.toContain('NeverSent');

  expect((await visitor.reload()).status()).toBe(200);
  await expect(line(visitor, 1)).toContainText('https://bank.test/login');
  const { bytes } = await download(page, () => page.getByRole('link', { name: 'Export' }).click());
  const actions = `${bytes}`
    .trim()
    .split('\n')
    .map((entry) => JSON.parse(entry).action);
  expect(actions).toEqual(['view', 'takedown', 'view', 'restore']);

  await button(visitor, 'More actions').click();
  await button(visitor, 'Report').click();
  await field(visitor, 'Reason').selectOption('Phishing');
  await fill(dialog(visitor), { 'Details (optional)': 'It is back' }, 'Send report');
  await expect(dialog(visitor)).toContainText('Report sent');
  await page.goto('/admin');
  await expect(rows(page, 'Reports')).toHaveText([/onerror.*\s+It is back$/]);
});

test('what a moderator is typing never lands on another paste, and no failure goes untold', async ({
  page,
  createPaste,
  signInAs,
  api,
  operator,
}) => {
  const ids = [];
  for (const title of ['First', 'Second', 'Third']) {
    ids.push((await createPaste(title, { title })).id);
    await api('POST', `/pastes/${ids.at(-1)}/reports`, { reason: 'spam' });
  }
  const statuses = () =>
    Promise.all(ids.map(async (id) => (await api('GET', `/pastes/${id}`)).status));
  async function colleagueDismisses(at) {
    await operator('POST', `/pastes/${ids[at]}/dismiss`);
    await page.evaluate(() => dispatchEvent(new Event('visibilitychange')));
    await expect(rows(page, 'Queue')).toHaveCount(ids.length - at - 1);
  }

  await signInAs(page, 'moderator');
  await page.goto('/admin');
  await expect(caseTitle(page)).toHaveText('First');
  await page.keyboard.press('t');
  await expect(field(page, 'Reason')).toBeFocused();
  await page.keyboard.type('Spam, ');
  await colleagueDismisses(0);
  await page.keyboard.type('posted again\n');
  await expect(news(page, 'Took down')).toBeFocused();
  expect(await statuses()).toEqual([410, 200, 200]);

  await expect(caseTitle(page)).toHaveText('Second');
  await colleagueDismisses(1);
  await expect(news(page, 'has left the queue')).toBeVisible();
  await expect(caseTitle(page)).toHaveText('Second');
  await page.keyboard.press('j');
  await expect(caseTitle(page)).toHaveText('Third');

  const sent = new Promise((resolve) => void page.route('**/takedown', resolve));
  await page.keyboard.press('t');
  await fill(dialog(page), { Reason: 'Spam' }, 'Take down');
  await page.keyboard.press('Escape');
  await expect(dialog(page)).toBeHidden();
  await (await sent).abort();
  await expect(dialog(page).getByRole('alert')).toBeVisible();
  await expect(field(page, 'Reason')).toHaveValue('Spam');
  expect(await statuses()).toEqual([410, 200, 200]);
});

test('a moderator reads past padding, sees an image, and dismisses only what was shown', async ({
  page,
  server,
  signInAs,
  api,
}) => {
  await signInAs(page, 'moderator');
  const text = Buffer.from(`harmless${' '.repeat(128 * 1024)}the payload`);
  const asModerator = async (method, path, data) =>
    page.request.fetch(`/api/v1${path}`, { method, data, headers: { Origin: server.siteUrl } });
  const padded = await (await asModerator('POST', '/uploads', { size: text.length })).json();
  await fetch(padded.uploadUrl, { method: 'PUT', body: text });
  await asModerator('POST', `/uploads/${padded.id}/complete`);
  const image = await pasteAs(page, server, PNG, { burn: true });
  for (const { id } of [padded, image])
    await api('POST', `/pastes/${id}/reports`, { reason: 'spam' });

  await page.goto('/admin');
  await expect(preview(page)).toContainText(/Part 1 of 3.*harmless/);
  await page.keyboard.press('n');
  await expect(preview(page)).toContainText('Part 2 of 3');
  await button(page, 'Last').click();
  await expect(preview(page).locator('pre')).toHaveText('the payload');
  await expect(button(page, 'Last')).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.press('p');
  await expect(preview(page)).toContainText('Part 2 of 3');
  await field(page, 'Go to part').fill('1');
  await page.keyboard.press('Enter');
  await expect(preview(page)).toContainText(/Part 1 of 3.*harmless/);

  await button(page, 'Dismiss').click();
  await api('POST', `/pastes/${padded.id}/reports`, { reason: 'malware' });
  await page.evaluate(() => dispatchEvent(new Event('visibilitychange')));
  await expect(rows(page, 'Reports')).toHaveCount(2);
  await button(dialog(page), 'Dismiss').click();
  await expect(news(page, 'Dismissed 1 report')).toBeVisible();
  await expect(rows(page, 'Reports')).toHaveText([/Malware/]);

  await page.goto(`/admin/paste#${image.id}`);
  await button(page, 'Show the preview').click();
  await expect(button(page, 'Show the image')).toBeVisible();
  await page.keyboard.press('v');
  await expect(preview(page).getByRole('img')).toHaveJSProperty('naturalWidth', 1);
  await expect(rows(page, 'Timeline')).toContainText(['Previewed', 'The image']);
  await expectAccessible(page);
  expect((await api('GET', `/pastes/${image.id}`)).status).toBe(200);
});

test('a moderator opens a flagged file, blocks it, and takes down every version', async ({
  page,
  signInAs,
  api,
  operator,
}) => {
  const post = (fields, headers) => api('POST', '/pastes/json', fields, headers);
  const quoted = `This file only quotes ${EICAR}.`;
  const files = [
    { name: 'README.md', content: 'Nothing to see' },
    { name: `src/\u202e${HOSTILE.replace(/[\\/]/g, '')}`, content: quoted },
  ];
  const first = await (await post({ files })).json();
  const token = { 'X-Delete-Token': first.deleteToken };
  const second = await (await post({ content: 'clean', revises: first.id }, token)).json();
  const statusOf = async ({ id }) => (await api('GET', `/pastes/${id}`)).status;
  await signInAs(page, 'moderator');
  await expect.poll(async () => (await operator('GET', '/queue')).items).toHaveLength(1);

  await page.goto('/admin');
  await expect(preview(page).locator('pre')).toHaveText(quoted);
  await expect(rows(page, 'Versions')).toHaveText([/Version 2.*Active/, /this one.*Reported/]);
  await page.keyboard.press('f');
  await expect(preview(page).locator('pre')).toHaveText('Nothing to see');
  await rows(page, 'Reports').getByRole('button', { name: 'src/[U+202E]' }).click();
  await expect(preview(page).locator('pre')).toHaveText(quoted);
  await expectAccessible(page);

  await page.keyboard.press('a');
  await dialog(page).getByLabel('Block the hash of src/').check();
  await fill(dialog(page), { Reason: 'Malware' }, 'Take down all versions');
  await expect(news(page, 'Took down all versions')).toBeVisible();
  expect([await statusOf(first), await statusOf(second)]).toEqual([410, 410]);
  expect((await post({ content: quoted })).status).toBe(403);
  expect((await post({ content: 'Nothing to see' })).status).toBe(201);

  await page.goto(`/admin/paste#${second.id}`);
  await button(page, 'Restore').click();
  await dialog(page).getByLabel('Also restore 1 other version').check();
  await button(dialog(page), 'Restore').click();
  await expect(rows(page, 'Versions')).toHaveText([/Active/, /Active/]);

  const details = { syntax: null, charset: 'utf-8', imageType: null };
  const { zip } = zipFiles(
    [
      { ...details, name: 'note.txt', bytes: Buffer.from('sealed words') },
      { ...details, name: 'a.png', bytes: PNG, charset: null, imageType: 'image/png' },
    ],
    crc32,
  );
  const { key, envelope } = await encryptPaste({
    ...details,
    title: null,
    files: true,
    bytes: zip,
  });
  const { id } = await (await api('POST', '/pastes?encrypted=true', envelope)).json();
  await api('POST', `/pastes/${id}/reports`, { reason: 'spam', details: key });
  await page.goto(`/admin/paste#${id}`);
  await button(page, 'Decrypt and preview').click();
  await expect(preview(page).locator('pre')).toHaveText('sealed words');
  await field(page, 'File 1 of 2').selectOption('2');
  await button(page, 'Show the image').click();
  await expect(preview(page).getByRole('img')).toHaveJSProperty('naturalWidth', 1);
});

test('an owner is shown that there are more takedowns than a page holds', async ({
  page,
  server,
  signInAs,
  operator,
}) => {
  await signInAs(page, 'user');
  const pastes = [await pasteAs(page, server, 'one'), await pasteAs(page, server, 'two')];
  for (const { id } of pastes) await operator('POST', `/pastes/${id}/takedown`, { reason: 'Spam' });
  await page.route('**/account/takedowns', (route) =>
    route.continue({ url: `${route.request().url()}?limit=1` }),
  );
  await page.goto('/dashboard');
  await page.getByText('Over 1 paste taken down').click();
  await button(page, 'Show more').click();
  await expect(rows(page, 'Taken down')).toContainText([pastes[1].id, pastes[0].id]);
  await expect(page.getByText('2 pastes taken down', { exact: true })).toBeVisible();
  await expectAccessible(page);
});

test('a look at a burn paste is asked for and recorded, and then its maker is dealt with', async ({
  page,
  createPaste,
  signInAs,
  api,
  operator,
}) => {
  const maker = newAddress();
  const { id } = await createPaste('stolen records', { burn: true, title: 'Dump' }, maker);
  const other = await createPaste('more of them', {}, maker);
  await api('POST', `/pastes/${id}/reports`, { reason: 'personal-data' });
  const audit = async () =>
    (await operator('GET', `/pastes/${id}/audit`)).items.map(({ action }) => action);
  const status = async (path) => (await api('GET', path)).status;

  await signInAs(page, 'moderator');
  await page.goto(`/admin/paste#${id}`);
  await expect(preview(page)).toContainText('Your preview is recorded');
  await expect(section(page, 'Timeline')).toContainText('No moderator has acted');
  expect(await audit()).toEqual([]);
  await page.keyboard.press('v');
  await expect(preview(page)).toContainText('Title: Dumpstolen records');
  await expect(rows(page, 'Timeline')).toContainText('Previewed');
  expect(await status(`/pastes/${id}`)).toBe(200);

  await page.keyboard.press('t');
  await dialog(page).getByLabel('legal demand').check();
  await fill(dialog(page), { Reason: 'Court order' }, 'Take down');
  await expect(news(page, 'Took down')).toBeFocused();
  expect(await status(`/pastes/${id}`)).toBe(451);

  await confirm(page, 'Block hash', {}, 'Block');
  expect((await api('POST', '/pastes', 'stolen records')).status).toBe(403);
  await button(page, 'Ban author').click();
  await dialog(page).getByLabel('all of its pastes').check();
  await fill(dialog(page), { Reason: HOSTILE }, 'Ban');
  await expect.poll(() => status(`/pastes/${other.id}`)).toBe(410);
  await confirm(page, 'Erase now', {}, 'Erase for good');
  await expect(preview(page)).toContainText('erased');
  await expect(button(page, 'Restore')).toBeHidden();
  expect(await audit()).toEqual([
    'view',
    'takedown',
    'block-hash',
    'ban-address',
    'erase',
    'erased',
  ]);

  await page.getByRole('link', { name: 'Blocks' }).click();
  await expect(rows(page, 'Banned IP addresses')).toContainText(HOSTILE);
  await expectAccessible(page);
  expect((await api('POST', '/pastes', 'again', maker)).status).toBe(403);
  await confirm(page, `Lift the ban for ${HOSTILE}`, {}, 'Lift');
  await createPaste('again', {}, maker);
  await confirm(page, 'Unblock a hash', { 'SHA-256': sha256('stolen records') }, 'Unblock');
  await createPaste('stolen records');

  await button(page, 'Import a list').click();
  const buffer = Buffer.from(`\ufeff${sha256('listed')}  a.txt\r\nnot a hash\r\n`, 'utf16le');
  await field(page, 'File').setInputFiles({ name: 'list.txt', mimeType: 'text/plain', buffer });
  await fill(dialog(page), { Reason: 'A feed' }, 'Import');
  await expect(news(page, 'Imported')).toContainText(/1 added.*1 line.*line 2/);
  expect((await api('POST', '/pastes', 'listed')).status).toBe(403);

  await button(page, 'Ban an IP address').click();
  await fill(dialog(page), { 'IP address': '192.0.2', Reason: 'Floods' }, 'Ban for 30 days');
  await expect(dialog(page).getByRole('alert')).toHaveText('Expected an IP address.');
  await fill(dialog(page), { 'IP address': '192.0.2.7' }, 'Ban for 30 days');
  await expect(rows(page, 'Banned IP addresses')).toContainText('Floods');
});

test('each role gets its own part of the dashboard', async ({
  page,
  server,
  signInAs,
  operator,
  createPaste,
}) => {
  await page.goto('/admin/users');
  await expect(page).toHaveURL('/signin?next=%2Fadmin%2Fusers');
  const me = await signInAs(page, 'user');
  expect((await page.goto('/admin/users')).status()).toBe(403);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('For moderators only');
  await expect(page.getByRole('link', { name: 'Admin' })).toBeHidden();

  const user = await newAccount(server);
  await operator('PATCH', `/users/${me}`, { role: 'moderator' });
  await page.reload();
  await expect(rows(page, 'Users').filter({ hasText: me })).toBeVisible();
  await field(page, 'Username').fill(user.toUpperCase());
  await expect(rows(page, 'Users')).toHaveCount(1);
  await expect(rows(page, 'Users').getByRole('button')).toHaveText(['Ban']);
  await expect(button(page, 'Invite')).toBeHidden();
  await confirm(page, `Ban ${user}`, { Reason: 'Spam' }, 'Ban');
  await expect(rows(page, 'Users')).toContainText('Banned');
  await confirm(page, `Unban ${user}`, {}, 'Unban');

  const { url, rawUrl } = await createPaste('sleep 60', { title: 'orders' });
  const prompt = await createPaste('once', { burn: true });
  for (const method of ['GET', 'GET', 'GET', 'HEAD'])
    for (const address of [url, prompt.url])
      await (
        await fetch(address, { method, headers: { 'User-Agent': 'Mozilla/5.0', ...newAddress() } })
      ).text();
  for (let bot = 0; bot < 40; bot++) {
    const headers = newAddress();
    await Promise.all([1, 2, 3, 4, 5].map(async () => (await fetch(rawUrl, { headers })).text()));
  }
  await page.getByRole('link', { name: 'Overview' }).click();
  await expect(rows(page, 'Most fetched').first()).toContainText(
    /ordersPolled203 fetches.*Includes 3 page views/,
  );
  await expect(section(page, 'Most fetched')).not.toContainText(prompt.id);
  await expect(page.getByRole('img', { name: /^New pastes .* The most was [1-9]/ })).toBeVisible();
  await expect(section(page, 'Failed jobs')).toBeHidden();
  await expectAccessible(page);

  await operator('PATCH', `/users/${me}`, { role: 'admin' });
  await page.getByRole('link', { name: 'Users' }).click();
  await button(page, `Role of ${user}`).click();
  await field(page, 'Role').selectOption('Moderator');
  await button(page, 'Change role').click();
  await expect(rows(page, 'Users').filter({ hasText: user })).toContainText('Moderator');
  await confirm(page, `Reset link for ${user}`, {}, 'Make the link');
  await expect(field(page, 'reset link')).toHaveValue(/\/reset#.{20}/);
  await confirm(page, 'Invite', {}, 'Make the link');
  await expect(field(page, 'invitation')).toHaveValue(/\/signup#.{20}/);
  await expect(rows(page, 'Account activity')).toContainText([
    'Invitation made',
    'Password reset link made',
    'Role changed',
    'Account banned',
  ]);
  await expectAccessible(page);
});

test('an owner is told of a takedown, and a retried scan ends the hold that follows', async ({
  page,
  server,
  signInAs,
  operator,
  api,
}) => {
  await signInAs(page, 'admin');
  const first = await pasteAs(page, server, 'one', { title: HOSTILE });
  await operator('POST', `/pastes/${first.id}/takedown`, { reason: HOSTILE, legal: true });
  await page.route('**/account/takedowns', (route) => route.abort(), { times: 1 });
  await page.goto('/dashboard');
  await expect(page.getByText('taken down could not be loaded')).toBeVisible();
  await page.reload();
  await page.getByText('1 paste taken down').click();
  await expect(rows(page, 'Taken down')).toContainText(`${HOSTILE}${HOSTILE}Legal demand`);
  await rows(page, 'Taken down').getByRole('link').click();
  await expect(page.getByRole('heading', { name: 'Unavailable for legal reasons' })).toBeVisible();
  await expect(news(page, 'You made it')).toContainText(HOSTILE);

  const held = await pasteAs(page, server, 'two');
  expect((await page.goto(held.url)).status()).toBe(409);
  await expect(line(page, 1)).toHaveText('two');
  await expect(page.getByRole('note')).toContainText('Only you can open this paste');

  const admin = await page.context().newPage();
  await admin.goto('/admin/overview');
  const letters = rows(admin, 'Failed jobs');
  await expect(letters.first()).toContainText('No <b>scanner</b>');
  for (let left = await letters.count(); left > 0; left--) {
    await letters.first().getByRole('button').click();
    await expect(letters).toHaveCount(left - 1);
  }
  await expect(page.getByRole('note')).toBeHidden();
  expect((await api('GET', `/pastes/${held.id}`)).status).toBe(200);
});
