import { encryptPaste } from '@/lib/shared/encryption/encryption';
import { encodePasswordHeader } from '@/lib/shared/api/password-header';
import { expect, expectAccessible, test } from './fixtures';
import { button, CLIPBOARD, download, expectClipboard, line, untilRead } from './viewer-page';

test.use(CLIPBOARD);

const TEXT = 'def launch():\r\n    return "the plan"\r\n';
const PASSWORD = 'pässword 日本';
const WITH_PASSWORD = { 'X-Paste-Password': encodePasswordHeader(PASSWORD) };

async function enterPassword(page, password) {
  await page.getByLabel('Password').fill(password);
  await page.getByRole('button', { name: /^Open/ }).click();
}

async function encrypted(createPaste, details = {}) {
  const bytes = new TextEncoder().encode(TEXT);
  const sealed = { bytes, title: 'plan.py', syntax: 'python', charset: 'utf-8', ...details };
  const { key, envelope } = await encryptPaste(sealed);
  return { key, ...(await createPaste(envelope, { encrypted: 'true' })) };
}

test('a password paste opens with its password, raw too', async ({ page, createPaste }) => {
  const { url } = await createPaste(TEXT, { title: 'plan.py' }, WITH_PASSWORD);
  expect(await (await page.goto(url)).text()).not.toMatch(/the plan|plan\.py|og:/);

  await enterPassword(page, 'a guess');
  await expect(page.getByText('That password is wrong.')).toBeVisible();
  await expectAccessible(page);
  await enterPassword(page, PASSWORD);
  await expect(page.getByRole('heading', { name: 'plan.py' })).toBeVisible();
  await expect(line(page, 1).locator('.t-function')).toHaveText('launch');

  await button(page, 'Raw').click();
  await expect(page).toHaveURL(/\/signed\//);
  await expect(page.getByText('the plan')).toBeVisible();
});

test('only a click burns a paste, and its reader keeps it', async ({
  page,
  createPaste,
  newVisitor,
}) => {
  const { url } = await createPaste(TEXT, { burn: 'true', title: '../plan.py' });
  const latecomer = await newVisitor();
  await latecomer.goto(url);
  await expect(button(latecomer, 'Open and erase')).toBeEnabled();
  await expectAccessible(latecomer);

  await page.goto(url);
  await button(page, 'Open and erase').click();
  await expect(page.getByRole('note')).toContainText('This page is the only copy');
  await expectAccessible(page);

  page.once('dialog', (leaving) => leaving.dismiss());
  await Promise.all([page.waitForEvent('dialog'), page.keyboard.press('n')]);
  await page.context().setOffline(true);
  await button(page, 'Copy').click();
  await expectClipboard(page, TEXT);
  const saved = await download(page, () => button(page, 'Download').click());
  expect(saved.bytes).toEqual(Buffer.from(TEXT));
  expect(saved.name).toMatch(/^_?plan\.py$/);

  await button(latecomer, 'Open and erase').click();
  await expect(latecomer.getByRole('heading', { name: 'Already read' })).toBeVisible();
});

test('a burn paste asks before leaving until all of it is copied', async ({
  page,
  createPaste,
}) => {
  const { url } = await createPaste('first second\nthird\n', { burn: 'true' });
  const asked = [];
  page.on('dialog', (leaving) => asked.push(leaving.type()) && leaving.dismiss());
  await page.goto(url);
  await button(page, 'Open and erase').click();
  await untilRead(page);

  await line(page, 2).dblclick({ position: { x: 15, y: 8 } });
  await page.keyboard.press('ControlOrMeta+c');
  await expectClipboard(page, 'third');
  await page.evaluate(() => location.reload());
  await expect.poll(() => asked).toEqual(['beforeunload']);

  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('ControlOrMeta+c');
  await expectClipboard(page, 'first second\nthird\n');
  await page.reload();
  await expect(page.getByRole('heading', { name: 'Already read' })).toBeVisible();
  expect(asked).toHaveLength(1);
});

test('a burn paste downloads under its file name, or with its language’s extension', async ({
  page,
  createPaste,
}) => {
  for (const [options, name] of [
    [{ title: 'The plan', fileName: 'plan.v2.conf' }, 'plan.v2.conf'],
    [{ title: 'The plan', syntax: 'python' }, 'The plan.py'],
  ]) {
    await page.goto((await createPaste(TEXT, { burn: 'true', ...options })).url);
    await button(page, 'Open and erase').click();
    await untilRead(page);
    expect((await download(page, () => button(page, 'Download').click())).name).toBe(name);
  }
});

test('an opened burn paste can be reported, after a dropped connection too', async ({
  page,
  createPaste,
}) => {
  await page.goto((await createPaste(TEXT, { burn: 'true' })).url);
  await button(page, 'Open and erase').click();
  await untilRead(page);
  async function openReport() {
    await button(page, 'More actions').click();
    await button(page, 'Report').click();
  }
  await page.context().setOffline(true);
  await openReport();
  await expect(page.getByRole('dialog')).toContainText('Check your connection');
  await button(page, 'Close').click();
  await page.context().setOffline(false);

  await openReport();
  await expect(page.getByRole('dialog')).toContainText('a moderator cannot read it');
  await page.getByLabel('Reason').selectOption('phishing');
  await button(page, 'Send report').click();
  await expect(page.getByRole('heading', { name: 'Report sent' })).toBeVisible();
  await button(page, 'Done').click();
  await expect(line(page, 1)).toHaveText('def launch():');
});

test('deleting a burn paste that was read meanwhile says so', async ({ page, createPaste }) => {
  const { id, url, deleteToken } = await createPaste(TEXT, { burn: 'true' });
  await page.goto(url);
  await expect(button(page, 'Open and erase')).toBeEnabled();
  await fetch(new URL(`/api/v1/pastes/${id}/reveal`, url), { method: 'POST' });
  await button(page, 'More actions').click();
  await button(page, 'Delete').click();
  await page.getByLabel('Delete token').fill(deleteToken);
  await page.keyboard.press('Enter');
  await expect(page.getByText('It had already been read')).toBeVisible();
});

test('a burn paste can be deleted without being opened', async ({ page, createPaste }) => {
  const { url, deleteToken } = await createPaste(TEXT, { burn: 'true' });
  await page.goto(url);
  await expect(button(page, 'Open and erase')).toBeEnabled();
  await button(page, 'More actions').click();
  await button(page, 'Delete').click();
  await page.getByLabel('Delete token').fill(deleteToken);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: 'Deleted' })).toBeVisible();
});

test('an encrypted paste keeps its key in line links, and its language out of them', async ({
  page,
  createPaste,
}) => {
  const { url, key } = await encrypted(createPaste);
  await page.goto(url);
  await page.getByLabel('Whole link, or key').fill(`${url}#key=${key}`);
  await page.keyboard.press('Enter');
  await untilRead(page);

  await page.getByRole('combobox', { name: 'Language' }).selectOption('ruby');
  await page.locator('#L2 .gutter').click();
  await expect(page).toHaveURL(`${url}#key=${key}&L2`);
  await page.reload();
  await expect(page.locator('.chosen')).toHaveText('return "the plan"');
});

test('what an envelope says of itself is not trusted', async ({ page, createPaste }) => {
  const title = `<img src=x>\u202egpj.exe${'!'.repeat(5000)}`;
  const hostile = { title, syntax: '__proto__', charset: 'no-such-charset' };
  const { url, key } = await encrypted(createPaste, hostile);
  await page.goto(`${url}#key=${key}`);

  await expect(line(page, 1)).toHaveText('def launch():');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(/^<img src=x>�gpj\.exe!{181}$/);
  await expect(page.getByRole('combobox', { name: 'Language' })).toHaveValue('text');
});

test('on plain HTTP an encrypted paste says why it stays shut', async ({
  page,
  createPaste,
  server,
}) => {
  const { id, key } = await encrypted(createPaste);
  await page.goto(`http://paste.test:${server.port}/${id}#key=${key}`);
  await expect(page.getByText('only to sites on HTTPS or localhost')).toBeVisible();
});
