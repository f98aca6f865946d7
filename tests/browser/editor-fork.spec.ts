import {
  browserStorage,
  metadata,
  openEditor,
  save,
  setOptions,
  storedText,
  textBox,
  untilEditing,
} from './editor-page';
import { expect, expectAccessible, test } from './fixtures';

async function fork(page) {
  await page.getByRole('button', { name: 'Fork' }).click();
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
  await page.goto(parent.url, { waitUntil: 'networkidle' });
  await fork(page);
  await page.keyboard.type('new\n');
  await page.getByRole('button', { name: 'Cancel' }).click();
  await page.getByRole('button', { name: 'Keep editing' }).click();
  await expect(page.getByText('Draft kept')).toBeVisible();
  await page.keyboard.press('Control+Enter');
  await page.waitForURL((url) => url.href !== parent.url);

  const id = new URL(page.url()).pathname.slice(1);
  expect(await storedText(server, id)).toBe('new\r\n$ C:\\x \\1 </script><!--\r\n');
  expect(await metadata(server, id)).toMatchObject({ forkOf: parent.id });
  await openEditor(page);
  await expect(textBox(page)).toHaveText('my own draft');
});

test('a fork of a burn paste says that it is unprotected, and keeps no draft', async ({
  page,
  createPaste,
}) => {
  await page.goto((await createPaste('marmalade', { burn: 'true' })).url, {
    waitUntil: 'networkidle',
  });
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
