import { test } from './abuse-site';
import { button, HOSTILE, rows, section } from './account-page';
import { expect, expectAccessible } from './fixtures';

test('the overview shows an admin the site’s health, and a moderator none of it', async ({
  page,
  signInAs,
  operator,
}) => {
  const me = await signInAs(page, 'moderator');
  const health = section(page, 'Health');
  await page.goto('/admin/overview');
  await expect(section(page, 'Most fetched')).toBeVisible();
  await expect(health).toBeHidden();

  await operator('PATCH', `/users/${me}`, { role: 'admin' });
  await page.reload();
  await expect(health).toContainText(/Version\d+\.\d+\.\d+/);
  await expect(rows(page, 'Services')).toContainText(['Database (embedded)', 'Body store (files)']);
  await expect(rows(page, 'Configuration warnings').last()).toContainText('Set CONTENT_URL');

  const address = '**/api/v1/admin/health';
  await page.route(address, (route) => route.abort(), { times: 1 });
  await button(page, 'Check again').click();
  await expect(health.getByRole('alert')).toBeVisible();
  await expect(health).not.toContainText('Version');

  const findings = [{ key: 'database', level: 'critical', message: HOSTILE }];
  const json = { ...(await operator('GET', '/health')), findings };
  await page.route(address, (route) => route.fulfill({ json }));
  await button(health, 'Try again').click();
  await expect(rows(page, 'Problems')).toHaveText([HOSTILE]);
  await expect(health.getByRole('img', { name: 'Critical' })).toBeVisible();
  await expectAccessible(page);
});
