import { startServer } from '../support/server';
import {
  accountOf,
  alert,
  asAdmin,
  button,
  fill,
  newName,
  PASSWORD,
  testWithServices,
} from './account-page';
import { expect, expectAccessible } from './fixtures';

const test = testWithServices({ SIGNUP: 'invite', OIDC_SIGNUP: 'true' });

const heading = (page) => page.getByRole('heading', { level: 1 });

test('the link printed at start-up makes the first admin', async ({ page, server }) => {
  const [link] = /http:\S+\/setup#\S+/.exec(server.output());
  await page.goto('/setup');
  await expect(page.getByText('Open the full link that the server printed')).toBeVisible();
  await page.goto(link.slice(0, -1));
  await expect(heading(page)).toHaveText('This setup link does not work');
  await expectAccessible(page);

  await page.goto(link);
  await fill(page, { Username: 'root', Password: PASSWORD }, 'Create admin account');
  await page.waitForURL('/dashboard');
  expect(await accountOf(page)).toMatchObject({ username: 'root', role: 'admin' });
  await page.goto(link);
  await expect(heading(page)).toHaveText('Already set up');
});

test('an invitation makes one account', async ({ page, server }) => {
  await page.goto('/signup');
  await expect(heading(page)).toHaveText('Sign-up is by invitation');

  const { url } = await asAdmin(server, 'POST', '/admin/invites');
  const [username, email] = [newName(), 'guest@mail.test'];
  await page.goto(url);
  await fill(
    page,
    { Username: username, Password: PASSWORD, 'Email (optional)': email },
    'Create account',
  );
  await page.waitForURL('/dashboard');
  expect(await accountOf(page)).toMatchObject({ username, email, role: 'user' });

  await page.goto(url);
  await expect(heading(page)).toHaveText('This invitation does not work');
  await expect(button(page, 'Create account')).toBeHidden();
});

test('GitHub is no way round an invitation, but OIDC_SIGNUP is', async ({ page, server }) => {
  server.github.willLogIn({ id: 1, login: 'octo' });
  await page.goto('/signin');
  await button(page, 'Continue with GitHub').click();
  await expect(alert(page)).toHaveText(/sign-up is not open/);
  expect(await accountOf(page)).toBeNull();

  server.oidc.willLogIn({ sub: '1', preferred_username: '山田' });
  await button(page, 'Continue with Acme ID').click();
  await page.waitForURL('/dashboard');
  expect((await accountOf(page)).username).toMatch(/^user-\d+$/);
});

test('a closed site offers no form, and a provider that is down says so', async ({
  page,
  server: { oidc },
}) => {
  // The provider has nothing at this address.
  const env = { ...oidc.env, OIDC_ISSUER: `${oidc.env.OIDC_ISSUER}/gone`, SIGNUP: 'closed' };
  const server = await startServer({ env });
  try {
    await page.goto(`${server.siteUrl}/signup`);
    await expect(heading(page)).toHaveText('Sign-up is closed');
    await page.getByRole('link', { name: 'Sign in' }).click();
    await button(page, 'Continue with single sign-on').click();
    await expect(alert(page)).toHaveText(/tell the site's operator/);
    await expect(page.getByRole('link', { name: 'Create an account' })).toBeHidden();
    await expect.poll(server.log).toContain('A sign-in failed');
  } finally {
    await server.stop();
  }
});
