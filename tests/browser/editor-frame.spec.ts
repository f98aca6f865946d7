import { openEditor, save } from './editor-page';
import { expect, expectAccessible, test } from './fixtures';
import { button } from './viewer-page';

test('a small phone has every control, and the way to help, the API and the command', async ({
  newVisitor,
  server,
}) => {
  const page = await newVisitor({ viewport: { width: 320, height: 568 }, hasTouch: true });
  await openEditor(page);
  for (const control of await page.locator('header :is(a, button, input, select):visible').all())
    await expect(control).toBeInViewport({ ratio: 1 });
  expect((await page.getByLabel('Title').boundingBox()).width).toBeGreaterThan(150);
  await expect(page.getByLabel('Expiry').locator(':checked')).toHaveText('Expires in 30 days');
  await expect(page.getByRole('link', { name: 'Recent pastes' })).toBeVisible();
  await expect(page.getByRole('link', { name: 'API' })).toHaveAttribute('href', '/docs');
  await expectAccessible(page);

  await button(page, 'Help').click();
  await expect(page.getByRole('dialog')).toContainText('Find and replace');
  await button(page, 'Close').click();
  await button(page, 'Command line').click();
  await expect(page.getByRole('dialog')).toContainText(`--data-binary @- ${server.siteUrl}`);
  await expect(page.getByRole('link', { name: 'pastewell command' })).toHaveAttribute(
    'href',
    '/pastewell.js',
  );
  await expectAccessible(page);
});

test('a tablet has room for the title, and a phone for the new link and its row', async ({
  newVisitor,
}) => {
  const page = await newVisitor({ viewport: { width: 768, height: 600 }, hasTouch: true });
  await openEditor(page);
  await page.keyboard.type('marmalade');
  expect((await page.getByLabel('Title').boundingBox()).width).toBeGreaterThan(150);

  await page.setViewportSize({ width: 320, height: 568 });
  await save(page);
  await expect(button(page, 'Copy link')).toBeInViewport({ ratio: 1 });
  await page.goto('/recent');
  const name = await page.getByRole('link', { name: 'marmalade' }).boundingBox();
  expect(name.height).toBeGreaterThanOrEqual(44);
});
