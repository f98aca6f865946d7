// A site for accounts only, with limits small enough to pass cheaply.
import { randomBytes } from 'node:crypto';
import { startServer } from '../support/server';
import { PNG, signIn, signUp } from './editor-account';
import {
  alertOf,
  browserStorage,
  chooseFile,
  openEditor,
  save,
  saveButton,
  setOptions,
  textBox,
  untilEditing,
  untilOpened,
} from './editor-page';
import { expect, expectAccessible, test } from './fixtures';
import { button, download, line, view, untilRead } from './viewer-page';

const LIMIT = 4096;
let site;

test.beforeAll(async () => {
  const env = {
    ANONYMOUS_PASTES: 'false',
    ENCRYPTED_PASTES: 'false',
    MAX_PASTE_BYTES: `${LIMIT}`,
    MAX_FILE_BYTES: '1MiB',
  };
  site = await startServer({ env: { ...env, MAX_ANONYMOUS_BYTES: '1KiB', RATE_LIMITS: 'off' } });
});
test.afterAll(() => site.stop());

const storage = async (api) => (await api('GET', '/account')).storage;

test('an account’s limit and defaults hold in the editor and in a fork', async ({ page }) => {
  await page.goto(`${site.siteUrl}/?title=x`);
  await expect(page.getByRole('heading', { name: 'Sign in to paste' })).toBeVisible();
  await expect(page.getByRole('link', { name: 'Sign in' })).toHaveAttribute(
    'href',
    '/signin?next=%2F%3Ftitle%3Dx',
  );
  await expectAccessible(page);

  const { api, username } = await signUp(page, site);
  await api('PUT', '/account/defaults', { expires: '3d', visibility: 'private' });
  await openEditor(page, site.siteUrl);
  await expect(page.getByRole('link', { name: 'My pastes' })).toHaveAttribute('href', '/dashboard');
  await expect(page.getByLabel('Burn after reading')).toBeAttached();
  await expect(page.getByLabel('Encrypt end to end')).not.toBeAttached();
  await page.keyboard.type('marmalade');
  await expect(page.getByRole('meter')).toHaveText('9 bytes of 4 KiB');
  await expect(page.getByText('No draft is kept')).toBeVisible();
  const id = await save(page);
  await expect(line(page, 1)).toHaveText('marmalade');
  await expect(page.getByText('Expires in 3 days')).toBeVisible();
  expect(await api('GET', `/pastes/${id}`)).toMatchObject({ visibility: 'private', mine: true });
  expect(await browserStorage(page)).not.toContain(id);

  await api('PUT', '/account/defaults', { expires: '2h', visibility: 'public' });
  await button(page, 'Fork').click();
  await untilEditing(page);
  await expect(page.getByRole('meter')).toHaveText('9 bytes of 4 KiB');
  await expect(page.getByLabel('Expiry')).toHaveValue('2h');
  await expect(page.getByRole('contentinfo')).toContainText('Private: only you');
  await setOptions(page, { visibility: 'Unlisted' });
  await expect(page.getByText('The original is private.')).toBeVisible();

  await page.context().clearCookies();
  await saveButton(page).click();
  await expect(page.getByRole('link', { name: 'Sign in in a new tab' })).toBeVisible();
  await signIn(page, site, username);
  await button(page, 'Try again').click();
  await page.waitForURL(({ pathname }) => pathname !== `/${id}`);

  await page.context().clearCookies();
  await view(page, page.url());
  await button(page, 'Fork').click();
  await expect(page.getByRole('heading', { name: 'Sign in to fork' })).toBeVisible();
  await button(page, 'Back to the paste').click();
  await expect(line(page, 1)).toHaveText('marmalade');
});

test('an image is uploaded in place of the text, which is kept', async ({ page }) => {
  const { api } = await signUp(page, site);
  await openEditor(page, site.siteUrl);
  await page.keyboard.type('my words');
  await chooseFile(page, 'huge.bin', Buffer.alloc(2 ** 20 + 1));
  await expect(alertOf(page)).toContainText('1 byte over the limit of 1 MiB');

  await setOptions(page, { burn: true });
  await chooseFile(page, '<b>dot.png', PNG);
  await expect(page.getByRole('region', { name: 'File to upload' })).toBeFocused();
  await expect(page.getByRole('meter')).toHaveText(`${PNG.length} bytes of 1 MiB`);
  await saveButton(page).click();
  await expect(alertOf(page)).toContainText('cannot be burned after reading');
  await expectAccessible(page);
  await button(page, 'Options').click();
  await page.getByLabel('Burn after reading').click();
  await expect(page.getByLabel('Burn after reading')).toBeDisabled();

  const [put, id] = await Promise.all([page.waitForRequest('**/bytes?*'), save(page)]);
  expect(Object.keys(put.headers()).join()).not.toMatch(/content-type|authorization|x-/);
  await expect(page.getByRole('img', { name: '<b>dot.png' })).toHaveJSProperty('naturalWidth', 1);
  expect(await api('POST', `/pastes/${id}/reveal`)).toEqual(PNG);

  await openEditor(page, site.siteUrl);
  await expect(textBox(page)).toHaveText('my words');
});

test('a stopped upload leaves nothing, and one whose end is lost is not sent twice', async ({
  page,
}) => {
  const text = 'a line of a long log\r\n'.repeat(LIMIT);
  const { api } = await signUp(page, site);
  let puts = 0;
  await page.route('**/bytes?*', (route) => void (++puts > 1 && route.continue()));
  await page.route('**/complete', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await openEditor(page, site.siteUrl);
  await chooseFile(page, 'long.log', text);
  await button(page, 'Remove file').click();
  await untilEditing(page);
  await chooseFile(page, 'long.log', text);
  await expect(page.getByText('is over the editor’s 4 KiB')).toBeVisible();

  await saveButton(page).click();
  await expect(page.getByRole('progressbar')).toBeVisible();
  await expect.poll(() => puts).toBe(1);
  expect((await storage(api)).usedBytes).toBe(text.length);
  await button(page, 'Stop').click();
  await expect.poll(async () => (await storage(api)).usedBytes).toBe(0);

  await saveButton(page).click();
  await button(page, 'Try again').click();
  const id = await untilOpened(page);
  await expect(page.getByText('4,096 lines')).toBeVisible();
  expect(puts).toBe(2);
  expect(await storage(api)).toMatchObject({ pastes: 1, usedBytes: text.length });
  expect(String(await api('POST', `/pastes/${id}/reveal`))).toBe(text);
});

test('an upload that the network cut is counted once, and keeps its file name', async ({
  page,
}) => {
  const bytes = Buffer.alloc(2 * LIMIT);
  const { api } = await signUp(page, site);
  await page.route('**/bytes?*', (route) => route.abort(), { times: 1 });
  await page.route('**/api/v1/pastes/*', (route) => route.abort(), { times: 1 });
  await openEditor(page, site.siteUrl);
  await chooseFile(page, 'dump.tar.gz', bytes);
  await page.getByLabel('Title').fill('Last night');
  await saveButton(page).click();
  await expect(alertOf(page)).toContainText('could not be reached');
  expect((await storage(api)).usedBytes).toBe(bytes.length);

  await button(page, 'Try again').click();
  await untilOpened(page);
  expect(await storage(api)).toMatchObject({ pastes: 1, usedBytes: bytes.length });
  const saved = await download(page, () =>
    page.getByRole('link', { name: 'Download' }).first().click(),
  );
  expect(saved.name).toBe('dump.tar.gz');
});

test('the plain form keeps Private and an account’s expiry through a refusal', async ({
  newVisitor,
}) => {
  const page = await newVisitor({ javaScriptEnabled: false });
  const { api } = await signUp(page, site);
  await api('PUT', '/account/defaults', { expires: '3d', visibility: 'private' });
  await page.goto(site.siteUrl);
  await textBox(page).fill('x'.repeat(LIMIT + 1));
  await saveButton(page).click();
  await expect(page.getByLabel('Expiry')).toHaveValue('3d');
  await textBox(page).fill('x'.repeat(LIMIT));
  await saveButton(page).click();

  await expect(page.getByText('Only you can read it')).toBeVisible();
  await expect(page.getByRole('link', { name: 'My pastes' })).toBeVisible();
  expect((await api('GET', '/pastes')).items).toMatchObject([{ visibility: 'private' }]);
});

test('a fork of a paste for members stays with members', async ({ page }) => {
  const { api } = await signUp(page, site);
  await api('PUT', '/account/defaults', { expires: '3d', visibility: 'public' });
  await openEditor(page, site.siteUrl);
  await page.keyboard.type('for the team');
  await setOptions(page, { visibility: 'Members' });
  expect(await api('GET', `/pastes/${await save(page)}`)).toMatchObject({ visibility: 'members' });
  await expect(line(page, 1)).toHaveText('for the team');
  await untilRead(page);
  await button(page, 'Fork').click();
  await untilEditing(page);
  await expect(page.getByRole('contentinfo')).toContainText('Members: any account with the link');
  await setOptions(page, { visibility: 'Unlisted' });
  await expect(page.getByText('The original is for members. Anyone with the link')).toBeVisible();
});

test('a stranger redacts and sends files through a request link, and withdraws them', async ({
  page,
  newVisitor,
}) => {
  const { api, username } = await signUp(page, site);
  const { id, url } = await api('POST', '/requests', { title: '<b>Log', note: 'All <i>of it' });
  const [sender, late] = [await newVisitor(), page];
  await openEditor(late, url);
  await late.keyboard.type('too slow');
  expect((await sender.goto(url)).headers()).toMatchObject({
    'cache-control': 'no-store',
    'referrer-policy': 'no-referrer',
    'x-robots-tag': 'noindex',
  });
  await untilEditing(sender);
  const brief = sender.getByRole('region', { name: 'Request' });
  await expect(brief).toContainText(`<b>LogAll <i>of itOnly ${username} can read it.`);
  await expect(brief).toContainText('up to 4 KiB, and is kept for 30 days');
  await expect(button(sender, 'Options')).toBeHidden();
  await expectAccessible(sender);

  const [token, filler] = [`ghp_${randomBytes(18).toString('hex')}`, 'x'.repeat(LIMIT / 2)];
  await sender.keyboard.insertText(`${filler} ${token}`);
  await chooseFile(sender, 'dot.png', PNG);
  await expect(sender.getByText('Added 1 file.')).toBeVisible();
  await button(sender, 'Send').click();
  await button(sender, 'Redact').click();
  await sender.route('**/pastes/json?*', (route) => route.fetch().then(() => route.abort()), {
    times: 1,
  });
  await button(sender, 'Send').click();
  await button(sender, 'Try again').click();
  await expect(sender.getByRole('heading', { name: `Sent to ${username}` })).toBeVisible();
  const { items } = await api('GET', `/pastes?request=${id}`);
  const sizes = [`${filler} [REDACTED]`.length, PNG.length].map((size) => ({ size }));
  expect(items).toMatchObject([{ visibility: 'private', files: sizes }]);
  await expect(sender.getByRole('listitem')).toContainText('2.1 KiB, sent on');
  await expect(sender.getByText(`ask ${username} for a new request link`)).toBeVisible();
  expect(await sender.evaluate(() => Object.keys(localStorage).join())).not.toContain(':paste:');

  await button(late, 'Send').click();
  await expect(alertOf(late)).toContainText('Not sent. This request link has been used');
  await expect(textBox(late)).toHaveText('too slow');

  expect((await sender.reload()).status()).toBe(410);
  await button(sender, 'Withdraw').click();
  await button(sender, 'Withdraw for good').click();
  await expect(sender.getByRole('heading', { name: 'Withdrawn' })).toBeVisible();
  expect((await api('GET', `/pastes?request=${id}`)).items).toEqual([]);
  await sender.reload();
  await expect(sender.getByRole('heading', { name: 'No longer open' })).toBeVisible();
  expect((await sender.request.get(`${url}x`)).status()).toBe(404);
  expect(site.output()).not.toContain(id);
});

test('a request link takes a plain form, whose delete link withdraws the paste', async ({
  page,
  newVisitor,
}) => {
  const { api, username } = await signUp(page, site);
  const { id, url } = await api('POST', '/requests', { title: 'Log' });
  const sender = await newVisitor({ javaScriptEnabled: false });
  await sender.goto(url);
  await textBox(sender).fill('by hand');
  await button(sender, 'Send').click();
  await expect(sender.locator('pre')).toContainText(`Sent to ${username}.`);
  const [sent] = (await api('GET', `/pastes?request=${id}`)).items;
  expect(String(await api('POST', `/pastes/${sent.id}/reveal`))).toBe('by hand');

  await page.context().clearCookies();
  await page.goto(/http\S+/.exec(await sender.locator('pre').textContent())[0]);
  await button(page, 'Delete this paste').click();
  await button(page, 'Delete for good').click();
  await expect(page.getByRole('heading', { name: 'Deleted' })).toBeVisible();
});
