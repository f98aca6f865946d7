import { expect, test } from './fixtures';

const PHONE = { width: 360, height: 720 };

const contents = (page) => page.getByRole('navigation', { name: 'Contents' });
const entry = (page, id) => contents(page).locator(`a[href="#${id}"]`);
const marked = (page) => contents(page).locator('[aria-current]');
/** The entries that look current, whether a script or the style sheet has marked them. */
const tinted = (page) =>
  contents(page)
    .locator('li a:not(:hover)')
    .evaluateAll((links) =>
      links
        .filter((link) => getComputedStyle(link).backgroundColor !== 'rgba(0, 0, 0, 0)')
        .map(({ hash }) => hash),
    );

test('the reference has every call under a link of its own, with what the route says of it', async ({
  page,
  request,
}) => {
  await page.goto('/docs');
  const document = await (await request.get('/api/v1/openapi.json')).json();
  const calls = Object.values(document.paths).flatMap(Object.values);
  const { ids, links, listed } = await page.evaluate(() => {
    const all = (selector) => [...window.document.querySelectorAll(selector)];
    const hashes = (selector) => all(selector).map(({ hash }) => hash.slice(1));
    return {
      ids: all('[id]').map(({ id }) => id),
      links: hashes('a[href^="#"]'),
      listed: hashes('nav a'),
    };
  });
  expect(listed).toEqual(expect.arrayContaining(calls.map(({ operationId }) => operationId)));
  expect(new Set(ids).size).toBe(ids.length);
  expect(links.filter((link) => !ids.includes(link))).toEqual([]);
  expect(await page.locator('main').textContent(), 'Markdown left as it was').not.toMatch(
    /`|\]\(|\*\*/,
  );

  const field = (id, name) => page.locator(`#${id} dt:text-is("${name}") + dd`).first();
  await expect(field('createPaste', 'maxViews')).toContainText('integer, 1 to 1000');
  await expect(field('createPaste', 'burn').locator('code').last()).toHaveText('maxViews=1');
  await expect(field('createPaste', 'Idempotency-Key')).toContainText('For 24 hours');
  await expect(field('createPasteFromJson', 'files').locator('dt').first()).toHaveText('name');
  await expect(field('getRaw', 'X-Paste-Lines')).toContainText('10-20/1500');

  await page.locator('#listPastes').getByRole('link', { name: 'PasteList' }).click();
  await field('PasteList', 'items').getByRole('link', { name: 'PasteMetadata' }).click();
  await expect(field('PasteMetadata', 'sha256')).toBeInViewport();
  await page.locator('#getPaste').getByRole('link', { name: '410 gone' }).click();
  await expect(page.locator(':target')).toContainText('takedownReason');
});

test('the sidebar marks the call being read, and works by keyboard', async ({ page }) => {
  await page.goto('/docs#liftBan');
  await expect(marked(page)).toHaveAttribute('href', '#liftBan');
  await expect(marked(page)).toBeInViewport();

  await page.locator('#startStream').evaluate((call) => call.scrollIntoView());
  await expect(marked(page)).toHaveAttribute('href', '#startStream');
  await expect(marked(page)).toBeInViewport();
  expect(await tinted(page)).toEqual(['#startStream']);

  await marked(page).focus();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await expect(marked(page)).toHaveAttribute('href', '#appendToStream');
  await page.keyboard.press('Tab');
  await expect(page.locator('#appendToStream h3 a')).toBeFocused();

  await contents(page).getByRole('link', { name: 'Skip the contents' }).press('Enter');
  await page.keyboard.press('Tab');
  await expect(page.locator('main a').first()).toBeFocused();

  const last = contents(page).locator('a').last();
  await last.click();
  await expect(last).toHaveAttribute('aria-current', 'location');
});

test('on a phone the contents are closed until asked for, and close on a choice', async ({
  page,
}) => {
  await page.setViewportSize(PHONE);
  await page.goto('/docs#liftBan');
  await expect(marked(page)).toHaveAttribute('href', '#liftBan');
  await expect(marked(page)).toBeHidden();

  const toggle = contents(page).locator('summary');
  await expect(toggle).toBeInViewport();
  await toggle.press('Enter');
  await expect(marked(page)).toBeInViewport();
  await page.keyboard.press('Escape');
  await expect(marked(page)).toBeHidden();

  await toggle.click();
  await entry(page, 'createToken').click();
  await expect(entry(page, 'createToken')).toBeHidden();
  // It fails if the bar covers the heading.
  await page.locator('#createToken h3 a').click({ trial: true });
  await expect(page.locator('#createToken h3')).toBeInViewport();
});

test('without JavaScript the sidebar still marks the chosen call, and opens on a phone', async ({
  newVisitor,
}) => {
  const page = await newVisitor({ javaScriptEnabled: false });
  await page.goto('/docs');
  await entry(page, 'revealPaste').press('Enter');
  await expect(page.locator('#revealPaste h3')).toBeInViewport();
  expect(await tinted(page)).toEqual(['#revealPaste']);

  await page.setViewportSize(PHONE);
  await expect(entry(page, 'createToken')).toBeHidden();
  await contents(page).locator('summary').click();
  await entry(page, 'createToken').click();
  await expect(page.locator('#createToken h3')).toBeInViewport();
  await expect(contents(page)).not.toBeInViewport();
});
