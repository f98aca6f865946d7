import { expect, expectAccessible, test } from './fixtures';

test('a link that never existed says so', async ({ page }) => {
  for (const path of ['/Missing1', '/no/such/page', '/not-an-id']) {
    expect((await page.goto(path)).status()).toBe(404);
    await expect(page.getByRole('heading', { name: 'Not found' })).toBeVisible();
    await expectAccessible(page);
  }
});

test('a deleted paste says that it was deleted', async ({ page, createPaste, request }) => {
  const { id, url, deleteToken } = await createPaste('soon gone');
  await request.delete(`/api/v1/pastes/${id}`, { headers: { 'X-Delete-Token': deleteToken } });

  expect((await page.goto(url)).status()).toBe(410);
  await expect(page.getByRole('heading', { name: 'Deleted' })).toBeVisible();
  await expectAccessible(page);
});
