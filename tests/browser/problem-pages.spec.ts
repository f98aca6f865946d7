import { expect, expectAccessible, test } from './fixtures';

test('a link that never existed says so', async ({ page }) => {
  for (const path of ['/Missing1', '/no/such/page', '/not-an-id']) {
    expect((await page.goto(path)).status()).toBe(404);
    await expect(page.getByRole('heading', { name: 'Not found' })).toBeVisible();
    await expectAccessible(page);
  }
});
