import path from 'node:path';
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

const NOTICE = 'For <b>staff</b> only';
const OWN_SITE = {
  SITE_LOGO: path.join(import.meta.dirname, 'wide-logo.svg'),
  SITE_NOTICE: NOTICE,
  FOOTER_LINKS: 'Status=https://status.test/?of=a,b, IT desk=/docs,',
  TERMS_URL: 'https://acme.test/terms',
  ABUSE_CONTACT: 'it@acme.test',
};

const test = testWithServices({ SIGNUP: 'invite', OIDC_SIGNUP: 'true', ...OWN_SITE });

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

async function expectOwnLinks(page) {
  for (const [name, url] of [
    ['Status', 'https://status.test/?of=a,b'],
    ['IT desk', '/docs'],
    ['Terms', OWN_SITE.TERMS_URL],
    ['Contact', 'mailto:it@acme.test'],
  ]) {
    await expect(page.getByRole('link', { name })).toHaveAttribute('href', url);
  }
}

test('a site has its own logo, notice and links, on a phone with no scripts too', async ({
  page,
  server,
  newVisitor,
  createPaste,
}) => {
  const phone = await newVisitor({
    javaScriptEnabled: false,
    viewport: { width: 320, height: 640 },
  });
  await phone.goto('/');
  await expect(phone.getByText(NOTICE)).toBeVisible();
  await expectOwnLinks(phone);
  await phone.goto('/signup');
  await expectOwnLinks(phone);

  // One page from each shell, and one that Next renders.
  const { url } = await createPaste('text');
  const mark = page.locator('.site-mark');
  for (const address of ['/', url, '/signin']) {
    await page.goto(address);
    await expect(mark).toHaveCSS('width', '96px');
    await expect(mark).toHaveCSS('background-image', /\/logo\//);
  }
  expect(await (await page.request.get(url)).text()).not.toMatch(/staff|status\.test/);

  const style = await mark.evaluate((element) => getComputedStyle(element).backgroundImage);
  const logo = await page.goto(style.split('"')[1]);
  expect(logo.headers()['cache-control']).toContain('immutable');
  await expect(page.locator('rect')).toHaveAttribute('fill', 'navy');
  const older = await page.request.get(`${server.siteUrl}/logo/older`);
  expect([older.status(), older.headers()['cache-control']]).toEqual([200, 'no-store']);
});

test('a closed site offers no form, and a provider that is down says so', async ({
  page,
  server: { oidc },
}) => {
  // The provider has nothing at this address.
  const env = { ...oidc.env, OIDC_ISSUER: `${oidc.env.OIDC_ISSUER}/gone`, SIGNUP: 'closed' };
  const closed = { ANONYMOUS_PASTES: 'false', ANONYMOUS_READS: 'false' };
  const server = await startServer({ env: { ...env, ...OWN_SITE, ...closed } });
  try {
    const logo = page.waitForResponse(/\/logo\//);
    await page.goto(server.siteUrl);
    await expect(page.getByText('You need an account to create or read')).toBeVisible();
    await expect(page.getByText(NOTICE)).toBeVisible();
    await expectOwnLinks(page);
    expect((await logo).status()).toBe(200);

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
