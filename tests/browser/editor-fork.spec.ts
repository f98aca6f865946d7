import {
  browserStorage,
  metadata,
  openEditor,
  save,
  saveButton,
  setOptions,
  shared,
  storedText,
  textBox,
  untilEditing,
  untilOpened,
} from './editor-page';
import { expect, expectAccessible, test } from './fixtures';
import { enterPassword, untilRead } from './viewer-page';

const forkButton = (page) => page.getByRole('button', { name: 'Fork' });

async function fork(page) {
  await untilRead(page);
  await forkButton(page).click();
  await untilEditing(page);
}

test('an edited fork keeps its CRLF and names its parent, and leaves the tab’s draft alone', async ({
  page,
  createPaste,
  server,
}) => {
  const parent = await createPaste('$ C:\\x \\1 </script><!--\r\n', { visibility: 'public' });
  await openEditor(page);
  await page.keyboard.type('my own draft');
  await page.goto(parent.url);
  await fork(page);
  await page.keyboard.type('new\n');
  await page.getByRole('button', { name: 'Cancel' }).click();
  await page.getByRole('button', { name: 'Keep editing' }).click();
  await expect(page.getByText('Draft kept')).toBeVisible();
  await page.keyboard.press('Control+Enter');
  const id = await untilOpened(page);
  expect(await storedText(server, id)).toBe('new\r\n$ C:\\x \\1 </script><!--\r\n');
  expect(await metadata(server, id)).toMatchObject({ forkOf: parent.id });
  await openEditor(page);
  await expect(textBox(page)).toHaveText('my own draft');
});

test('a fork of a burn paste says that it is unprotected, and keeps no draft', async ({
  page,
  createPaste,
}) => {
  await page.goto((await createPaste('marmalade', { burn: 'true' })).url);
  await page.getByRole('button', { name: /^Open/ }).click();
  await fork(page);
  page.once('dialog', (leaving) => leaving.dismiss());
  await Promise.all([page.waitForEvent('dialog'), page.evaluate(() => location.reload())]);
  await page.keyboard.type('more ');
  await expect(page.getByText('This fork has neither protection')).toBeVisible();
  await expect(page.getByText('No draft is kept')).toBeVisible();
  await expectAccessible(page);
  expect(await browserStorage(page)).not.toContain('marmalade');

  await setOptions(page, { burn: true });
  await expect(page.getByText('This fork has neither protection')).toBeHidden();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await page.getByRole('button', { name: 'Discard' }).click();
  await expect(page.getByRole('button', { name: 'Fork' })).toBeVisible();
});

test('a fork of an encrypted paste starts encrypted, and says when it no longer is', async ({
  page,
}) => {
  await openEditor(page);
  await page.keyboard.type('marmalade');
  await setOptions(page, { encrypt: true });
  await save(page);
  await fork(page);
  await expect(textBox(page)).toHaveText('marmalade');
  await page.getByRole('button', { name: 'Options' }).click();
  await expect(page.getByLabel('Encrypt end to end')).toBeChecked();
  await page.getByLabel('Encrypt end to end').uncheck();
  await expect(page.getByText('the server will see its text')).toBeVisible();
});

test('a fork’s edits and short expiry last through Back, Forward and a reload', async ({
  page,
  createPaste,
  server,
}) => {
  const parent = await createPaste('original', { expires: '20m', visibility: 'public' });
  await page.goto(parent.url);
  await fork(page);
  await expect(page.getByLabel('Expiry')).toHaveValue('20m');
  await expect(page.getByText('after 20 minutes, so this fork has the same expiry')).toBeVisible();
  await page.getByLabel('Expiry').selectOption('1h');
  await expect(page.getByText('This fork will be kept for longer')).toBeVisible();
  await textBox(page).focus();

  async function goBackAndForward() {
    await page.goBack();
    await expect(forkButton(page)).toBeVisible();
    await expect(page).toHaveURL(parent.url);
    await page.goForward();
  }
  await page.keyboard.type('my ');
  await goBackAndForward();
  await expect(textBox(page)).toHaveText('my original');
  await textBox(page).press('End');
  await page.keyboard.type(', edited');
  await page.reload();
  await expect(textBox(page)).toHaveText('my original, edited');
  await goBackAndForward();
  await expect(textBox(page)).toHaveText('my original, edited');
  await expect(page.getByLabel('Expiry')).toHaveValue('1h');

  expect(await metadata(server, await save(page))).toMatchObject({ forkOf: parent.id });
  await page.goBack();
  await expect(page).toHaveURL(parent.url);
  await expect(forkButton(page)).toBeVisible();
});

test('Back and Forward keep the edits of a fork that has no draft, and its share page outlives a reload', async ({
  page,
  createPaste,
}) => {
  const { url } = await createPaste('marmalade', {}, { 'X-Paste-Password': 'sesame' });
  await page.goto(url);
  await enterPassword(page, 'sesame');
  await fork(page);
  await page.keyboard.type('more ');
  await page.goBack();
  await expect(forkButton(page)).toBeVisible();
  await page.goForward();
  await expect(textBox(page)).toHaveText('more marmalade');
  await page.goBack();
  await expect(forkButton(page)).toBeVisible();
  page.once('dialog', (leaving) => leaving.dismiss());
  await Promise.all([page.waitForEvent('dialog'), page.evaluate(() => location.reload())]);
  await fork(page);
  await expect(textBox(page)).toHaveText('more marmalade');
  expect(
    (await browserStorage(page)) + (await page.evaluate(() => JSON.stringify(history.state))),
  ).not.toContain('marmalade');

  await setOptions(page, { burn: true });
  await saveButton(page).click();
  const { link } = await shared(page);
  await page.reload();
  expect((await shared(page)).link).toBe(link);
  await page.goBack();
  await expect(page.getByRole('button', { name: 'Open', exact: true })).toBeVisible();
});

test('the link of an encrypted burn fork outlives Back during its save, and a reload', async ({
  page,
  createPaste,
}) => {
  page.on('dialog', (leaving) => leaving.accept());
  const { url } = await createPaste('original');
  await page.goto(url);
  await fork(page);
  await setOptions(page, { burn: true, encrypt: true });
  await page.route('**/api/v1/pastes?*', async (route) => {
    await page.goBack();
    await expect(forkButton(page)).toBeVisible();
    await route.continue();
  });
  await saveButton(page).click();
  const { link } = await shared(page);
  await page.reload();
  expect((await shared(page)).link).toBe(link);
  await page.goBack();
  await expect(page).toHaveURL(url);
});
