// The real site behind deploy/Caddyfile and deploy/nginx.conf. On plain HTTP, away from localhost,
// a browser withholds Secure cookies, Sec-Fetch-Site, the clipboard and most of Web Crypto.
import { has } from '../support/programs';
import { PROXIES, startProxy } from '../support/proxies';
import { freePort, startServer } from '../support/server';
import { button, fill, newName, PASSWORD, signInByForm } from './account-page';
import { openEditor, saveButton, setOptions, textBox } from './editor-page';
import { expect, test } from './fixtures';

const FILE_NAME = 'src/100% 日本 #1?.txt';

test.use({ ignoreHTTPSErrors: true });

const post = (page, path, init) =>
  page.evaluate(
    async ([url, init]) => (await fetch(url, { method: 'POST', ...init })).json(),
    [`/api/v1/${path}`, init],
  );

async function signUpAndInAgain(page, { siteUrl }) {
  const username = newName();
  await page.goto(`${siteUrl}/signup`);
  await fill(page, { Username: username, Password: PASSWORD }, 'Create account');
  await button(page, 'Sign out').click();
  await page.waitForURL(`${siteUrl}/`);
  await page.goto(`${siteUrl}/signin`);
  await signInByForm(page, username);
  await expect(page.getByText('Nothing yet.')).toBeVisible();
}

/** A private paste opens only with the session's cookie. */
async function createCopyAndView(page, { siteUrl }, secure) {
  await openEditor(page, siteUrl);
  expect(await page.evaluate(() => isSecureContext)).toBe(secure);
  await page.keyboard.type('through a proxy');
  await setOptions(page, { visibility: 'Private', encrypt: secure || undefined });
  if (!secure) await expect(page.getByText('Browsers allow this only over HTTPS')).toBeAttached();
  await saveButton(page).click();
  await page.waitForURL(({ pathname }) => pathname !== '/');

  await openEditor(page, siteUrl);
  await page.keyboard.press('Control+v');
  await expect(textBox(page)).toHaveText(new RegExp(`^${siteUrl}/\\w+${secure ? '#key=.+' : ''}$`));
  await page.goto(await textBox(page).innerText());
  await expect(page.getByText('through a proxy').first()).toBeVisible();
}

async function readFileByName(page, { contentUrl }) {
  const files = [FILE_NAME, 'other.txt'].map((name) => ({ name, content: `in ${name}` }));
  const { id } = await post(page, 'pastes/json', { body: JSON.stringify({ files }) });
  const read = (url) => fetch(url).then((reply) => reply.text());
  const url = `${contentUrl}/raw/${id}/${FILE_NAME.split('/').map(encodeURIComponent).join('/')}`;
  expect(await page.evaluate(read, url)).toBe(`in ${FILE_NAME}`);
}

async function followLivePaste(page) {
  const { id, url } = await post(page, 'streams');
  await page.goto(url);
  await post(page, `streams/${id}?offset=0`, { body: 'a later line\n' });
  await expect(page.getByText('a later line').first()).toBeVisible();
}

for (const scheme of ['http', 'https']) {
  test.describe(`on ${scheme}`, { tag: '@stack' }, () => {
    const secure = scheme === 'https';
    let site, port;

    test.beforeAll(async () => {
      port = await freePort();
      const env = {
        APP_URL: `${scheme}://paste.test:${port}`,
        CONTENT_URL: `${scheme}://raw.test:${port}`,
        TRUSTED_PROXIES: '127.0.0.1',
      };
      site = await startServer({ env });
    });
    test.afterAll(() => site.stop());

    for (const program of PROXIES) {
      test(`someone signs up, pastes and reads behind ${program}`, async ({ page }) => {
        test.skip(!has(program));
        const proxy = await startProxy(program, { appPort: site.port, port, secure });
        try {
          await signUpAndInAgain(page, site);
          await createCopyAndView(page, site, secure);
          await readFileByName(page, site);
          await followLivePaste(page);
        } finally {
          await proxy.stop();
        }
      });
    }
  });
}
