import { startServer } from '../support/server';
import {
  accountOf,
  alert,
  asAdmin,
  button,
  callApi,
  field,
  fill,
  newAccount,
  newName,
  PASSWORD,
  signedInFlag,
  signInByForm,
} from './account-page';
import { expect, expectAccessible, test } from './fixtures';

test('signs up, corrects mistakes without retyping, and signs out', async ({ page, server }) => {
  const [taken, username] = [await newAccount(server), newName()];
  await page.goto('/signup');
  await fill(page, { Username: username, Password: 'short' }, 'Create account');
  await expect(field(page, 'Password')).toBeFocused();
  await expect(field(page, 'Password')).toHaveAccessibleDescription(
    'Expected at least 8 characters.',
  );

  await fill(page, { Username: taken, Password: PASSWORD }, 'Create account');
  await expect(field(page, 'Username')).toHaveAccessibleDescription(/taken. Choose another/);
  await expect(field(page, 'Password')).toHaveValue(PASSWORD);
  await expectAccessible(page);

  await fill(page, { Username: username.toUpperCase() }, 'Create account');
  await expect(page.getByText('Nothing yet.')).toBeVisible();
  expect(await accountOf(page)).toMatchObject({ username, role: 'user' });
  expect(await signedInFlag(page)).toBe('1');

  const cookies = await page.context().cookies();
  await button(page, 'Sign out').click();
  await page.waitForURL('/');
  expect(await signedInFlag(page)).toBeNull();
  await page.context().addCookies(cookies);
  expect(await accountOf(page)).toBeNull();
});

test('signs in by keyboard, and goes on to the page that was asked for', async ({
  page,
  server,
}) => {
  const username = await newAccount(server);
  await page.goto('/settings#tokens');
  await expect(button(page, 'Sign in')).toBeEnabled();
  await expect(field(page, 'Username')).toBeFocused();
  await page.keyboard.type(username);
  await page.keyboard.press('Tab');
  await page.keyboard.insertText(`${PASSWORD}x`);
  await page.keyboard.press('Enter');
  await expect(alert(page)).toHaveText(/username or password is wrong/);
  await expectAccessible(page);

  await page.keyboard.press('Backspace');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL('/settings#tokens');
  await expect(page.getByRole('heading', { name: 'API tokens' })).toBeInViewport();
});

test('says why a sign-in failed, and never goes on to another site', async ({ page, server }) => {
  const username = await newAccount(server);
  await asAdmin(server, 'PATCH', `/admin/users/${username}`, { banned: true });
  await page.goto(`/signin?next=//127.0.0.1:${server.port}/healthz&error=Call+this+number`);
  await expect(alert(page)).toHaveText(/^Signing in did not work/);
  await signInByForm(page, username);
  await expect(alert(page).last()).toHaveText(/banned/);

  await page.context().setOffline(true);
  await button(page, 'Sign in').click();
  await expect(alert(page).last()).toHaveText(/Check your connection/);
  await page.context().setOffline(false);

  await asAdmin(server, 'PATCH', `/admin/users/${username}`, { banned: false });
  await button(page, 'Sign in').click();
  await expect(page).toHaveURL('/dashboard');
});

test("with no mail, a password is reset by an admin's link", async ({ page, server }) => {
  const username = await newAccount(server);
  await page.goto('/forgot');
  await expect(page.getByText('Ask an admin for a reset link.')).toBeVisible();
  await page.goto('/reset');
  await expect(page.getByText('This reset link is incomplete')).toBeVisible();

  await page.goto((await asAdmin(server, 'POST', `/admin/users/${username}/reset-link`)).url);
  await fill(page, { 'New password': 'another password' }, 'Set password');
  await expect(page).toHaveURL('/dashboard');
  expect(await accountOf(page)).toMatchObject({ username });
});

test('a reset gets past a lockout, and an invitation past the limit on sign-ups', async ({
  page,
}) => {
  const env = { RATE_LIMITS: 'on', RATE_LIMIT_GUESSES: '1/h', RATE_LIMIT_SIGN_UPS: '1/h' };
  const server = await startServer({ env });
  try {
    const username = await newAccount(server);
    await page.goto(`${server.siteUrl}/signin`);
    await signInByForm(page, `${username}@mail.test`);
    await expect(field(page, 'Username')).toHaveAccessibleDescription(/username, not your email/);
    await signInByForm(page, username, 'not the one');
    await expect(alert(page)).toHaveText(/username or password is wrong/);
    await signInByForm(page, username);
    await expect(alert(page)).toHaveText(/too many failed sign-ins.*reset your password/);

    await page.goto((await asAdmin(server, 'POST', `/admin/users/${username}/reset-link`)).url);
    await expect(page.getByText(`Your username is ${username}.`)).toBeVisible();
    await expectAccessible(page);
    await fill(page, { 'New password': 'another password' }, 'Set password');
    await expect(page).toHaveURL(`${server.siteUrl}/dashboard`);

    await page.context().clearCookies();
    await page.reload();
    await signInByForm(page, username, 'another password');
    await expect(page.getByRole('link', { name: 'My pastes' })).toHaveAttribute(
      'aria-current',
      'page',
    );

    const colleague = { Username: newName(), Password: PASSWORD };
    await callApi(server, 'POST', '/accounts', {
      body: { username: newName(), password: PASSWORD },
    });
    await page.context().clearCookies();
    await page.goto(`${server.siteUrl}/signup`);
    await fill(page, colleague, 'Create account');
    await expect(alert(page)).toHaveText(/too many sign-ups/);
    await page.goto('about:blank');
    await page.goto((await asAdmin(server, 'POST', '/admin/invites')).url);
    await fill(page, colleague, 'Create account');
    await expect(page).toHaveURL(`${server.siteUrl}/dashboard`);
  } finally {
    await server.stop();
  }
});

test('a new account whose sign-in fails is told that its password was saved', async ({ page }) => {
  await page.route('**/api/auth/csrf', (route) => route.abort());
  await page.goto('/signup');
  await fill(page, { Username: newName(), Password: PASSWORD }, 'Create account');
  await expect(alert(page)).toHaveText(/password was saved.*Sign in with it here/);
});

test('a username that ends in .rsc has its page', async ({ page, server }) => {
  const username = await newAccount(server, { username: `${newName()}.rsc` });
  await page.goto(`/u/${username}`);
  await expect(page.getByRole('heading', { level: 1 })).toContainText(username);
});

test('without scripts, the form says so and cannot be sent', async ({ newVisitor }) => {
  const page = await newVisitor({ javaScriptEnabled: false });
  await page.goto('/signin');
  await expect(alert(page)).toHaveText(/needs JavaScript/);
  await expect(button(page, 'Sign in')).toBeDisabled();
});
