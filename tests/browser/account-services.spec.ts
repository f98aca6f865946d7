import {
  accountOf,
  alert,
  asAdmin,
  button,
  field,
  fill,
  newAccount,
  newName,
  PASSWORD,
  section,
  signedInAccount,
  signedInFlag,
  startSession,
  testWithServices,
} from './account-page';
import { expect, expectAccessible } from './fixtures';

const test = testWithServices();

async function continueWith(page, provider, address = '/signin') {
  await page.goto(address);
  await button(page, `Continue with ${provider}`).click();
}

async function change(page, verb, provider, values = { 'Current password': PASSWORD }) {
  await expect(button(page, 'Save defaults')).toBeEnabled();
  await button(page, `${verb} ${provider}`).click();
  await fill(page.getByRole('dialog'), values, verb);
}

test('OIDC makes an account, and goes on to where the visitor was going', async ({
  page,
  server,
}) => {
  const sub = newName();
  server.oidc.willLogIn(null);
  await continueWith(page, 'Acme ID', '/signin?next=/recent#a-key');
  await expect(alert(page)).toHaveText(/cancelled. Try again/);
  await expectAccessible(page);

  const addresses = [];
  page.on('request', (request) => addresses.push(request.url() + (request.postData() ?? '')));
  server.oidc.willLogIn({ sub, preferred_username: `Zoë ${sub}@acme.test`, email: 'z@acme.test' });
  await button(page, 'Continue with Acme ID').click();
  await expect(page).toHaveURL('/recent#a-key');
  expect(addresses.join()).not.toContain('a-key');
  expect(await signedInFlag(page)).toBe('1');
  expect(await accountOf(page)).toMatchObject({
    username: `zoe-${sub}`,
    email: null,
    hasPassword: false,
    providers: ['oidc'],
  });
  expect(new Set(server.oidc.scopesAsked)).toEqual(new Set(['openid profile']));

  await page.goto('/settings');
  await change(page, 'Disconnect', 'Acme ID', {});
  await expect(alert(page)).toHaveText(/only way to sign in. Set a password first/);
  await page.keyboard.press('Escape');
  await fill(page, { 'New password': PASSWORD }, 'Set password');
  await expect(page.getByText('Password saved.')).toBeVisible();
  await change(page, 'Disconnect', 'Acme ID');
  await expect(page.getByText('Disconnected Acme ID.')).toBeVisible();
  expect(await accountOf(page)).toMatchObject({ hasPassword: true, providers: [] });
});

for (const verified of [false, true]) {
  test(`a matching name and ${verified ? 'verified' : 'unverified'} email link nothing`, async ({
    page,
    server,
  }) => {
    const email = `${newName()}@acme.test`;
    const username = await newAccount(server, { email });
    server.oidc.willLogIn({
      sub: username,
      preferred_username: username,
      email,
      email_verified: verified,
    });
    await continueWith(page, 'Acme ID');
    await page.waitForURL('/dashboard');
    const account = await accountOf(page);
    expect(account.username).toMatch(new RegExp(`^${username}-\\d+$`));
    expect(account.email).toBeNull();

    await startSession(page, username);
    expect(await accountOf(page)).toMatchObject({ username, providers: [] });
  });
}

test('GitHub is connected with the password, to one account only', async ({
  page,
  server,
  newVisitor,
}) => {
  const username = await signedInAccount(page, server);
  server.github.willLogIn({ id: 1, login: 'Octo', email: null });
  await page.goto('/settings');
  await change(page, 'Connect', 'GitHub', { 'Current password': 'not this' });
  await expect(alert(page)).toHaveText(/not your current password/);
  await fill(page.getByRole('dialog'), { 'Current password': PASSWORD }, 'Connect');
  await expect(button(page, 'Disconnect GitHub')).toBeVisible();
  await expectAccessible(page);

  const other = await newVisitor();
  await signedInAccount(other, server);
  await other.goto('/settings');
  await change(other, 'Connect', 'GitHub');
  await expect(alert(other)).toHaveText(/connected to another account/);

  // The number is the identity: a login can be changed.
  server.github.willLogIn({ id: 1, login: 'Renamed', email: null });
  await other.context().clearCookies();
  await continueWith(other, 'GitHub');
  await other.waitForURL('/dashboard');
  expect(await accountOf(other)).toMatchObject({ username, providers: ['github'] });
  expect(
    server.github.requests.filter(({ pathname, scope }) => scope || /email/.test(pathname)),
  ).toEqual([]);

  await asAdmin(server, 'PATCH', `/admin/users/${username}`, { banned: true });
  await continueWith(other, 'GitHub');
  await expect(alert(other)).toHaveText(/banned/);
});

test('a provider is never connected by a plain sign-in, or after the session has ended', async ({
  page,
  server,
}) => {
  await page.goto('/signin');
  const username = await signedInAccount(page, server);
  server.github.willLogIn({ id: 2, login: 'Stale-Tab' });
  await button(page, 'Continue with GitHub').click();
  await page.waitForURL('/dashboard');
  expect(await accountOf(page)).toMatchObject({ username: 'stale-tab' });

  await startSession(page, username);
  const ban = () => asAdmin(server, 'PATCH', `/admin/users/${username}`, { banned: true });
  server.github.willLogIn({ id: 3, login: 'too-late' }, ban);
  await page.goto('/settings');
  await change(page, 'Connect', 'GitHub');
  await expect(alert(page)).toHaveText(/signed out, so the provider was not connected/);
  expect((await page.request.get('/u/too-late')).status()).toBe(404);
});

test('signing out ends the session, even with a connection left unfinished', async ({
  page,
  server,
}) => {
  await signedInAccount(page, server);
  const { csrfToken } = await (await page.request.get('/api/auth/csrf')).json();
  const post = (path, more) =>
    page.request.post(`/api/auth/${path}`, { form: { csrfToken, ...more }, maxRedirects: 0 });
  const cookies = await page.context().cookies();
  const start = await post('signin/github', { connect: 'true', password: PASSWORD });
  expect(start.headers().location).toContain(server.github.env.GITHUB_URL);
  await post('signout');
  await page.context().addCookies(cookies);
  expect(await accountOf(page)).toBeNull();
});

test('an error from GitHub is not taken for a person', async ({ page, server }) => {
  server.github.willLogIn(undefined);
  await continueWith(page, 'GitHub');
  await expect(alert(page)).toHaveText(/did not work. Try again/);
  expect(await accountOf(page)).toBeNull();
  await expect.poll(server.log).toContain('GitHub answered 403');
});

test('an invitation works once, even where sign-up is open', async ({ page, server }) => {
  const { url } = await asAdmin(server, 'POST', '/admin/invites');
  await page.route('**/links/check', (route) => route.abort(), { times: 1 });
  await page.goto(url);
  await expect(alert(page)).toHaveText(/Check your connection/);
  await button(page, 'Try again').click();
  await expect(button(page, 'Create account')).toBeVisible();
  await expect(button(page, 'Continue with GitHub')).toBeHidden();
  await fill(page, { Username: newName(), Password: PASSWORD }, 'Create account');
  await page.waitForURL('/dashboard');

  await page.goto(url);
  await expect(page.getByRole('heading', { name: 'This invitation does not work' })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('link', { name: 'create an account without it' }).click();
  await expect(button(page, 'Continue with GitHub')).toBeVisible();
});

test('a link mailed after the email is corrected resets a password once', async ({
  page,
  server,
  newVisitor,
}) => {
  const mistyped = `${newName()}@mial.test`;
  const username = await signedInAccount(page, server, { email: mistyped });
  const email = `${username}@mail.test`;
  const other = await newVisitor();
  await other.goto('/forgot');
  await fill(other, { 'Username or email': username }, 'Send link');
  await expect.poll(() => server.mail.sentTo(mistyped)).toHaveLength(1);

  await page.goto('/settings');
  await fill(
    section(page, 'Email'),
    { 'Email address': email, 'Current password': PASSWORD },
    'Save email',
  );
  await expect(page.getByText('Email saved.')).toBeVisible();
  await expect(field(page, 'Email address')).toHaveValue(email);

  await fill(other, { 'Username or email': email.toUpperCase() }, 'Send link');
  await expect(other.getByText('a reset link is on its way')).toBeVisible();
  await expectAccessible(other);
  await expect.poll(() => server.mail.sentTo(email)).toHaveLength(1);
  const [link, token] = /http:\S+\/reset#(\S+)/.exec(server.mail.sentTo(email)[0].text);

  await other.goto(link);
  await fill(other, { 'New password': 'another password' }, 'Set password');
  await other.waitForURL('/dashboard');
  expect(await accountOf(other)).toMatchObject({ username });
  expect(await accountOf(page)).toBeNull();

  await page.goto(link);
  await expect(page.getByRole('heading', { name: 'This reset link does not work' })).toBeVisible();
  await expect(field(page, 'New password')).toBeHidden();
  await expectAccessible(page);
  expect(server.output()).not.toContain(token);
  expect(server.output()).not.toContain(email);
});
