// A site on a local network: no HTTPS, a small limit, and an operator's own expiries.
import { startServer } from '../support/server';
import {
  alertOf,
  browserStorage,
  chooseFile,
  metadata,
  openEditor,
  save,
  saveButton,
  setOptions,
  shared,
  storedText,
  textBox,
} from './editor-page';
import { expect, test } from './fixtures';

const LIMIT = 2048;
let site;

test.beforeAll(async () => {
  site = await startServer({
    env: (port) => ({
      APP_URL: `http://paste.test:${port}`,
      MAX_ANONYMOUS_BYTES: `${LIMIT}`,
      DEFAULT_EXPIRY: '36h',
      MAX_EXPIRY: '10d',
    }),
  });
});
test.afterAll(() => site.stop());

/** Playwright's own `fill` has the browser lay the text out again for each line break. */
const fillAtOnce = (page, text) =>
  textBox(page).evaluate((box, value) => (box.value = value), text);

test('it saves and copies, and says why it cannot encrypt', async ({ page }) => {
  await openEditor(page, site.siteUrl);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await expect(page.getByLabel('Expiry')).toHaveValue('36h');
  await expect(page.getByLabel('Expiry').locator('option')).toHaveText(
    ['10 minutes', '1 hour', '1 day', '36 hours', '7 days', '10 days'].map(
      (life) => `Expires in ${life}`,
    ),
  );
  await page.keyboard.type('over plain HTTP');
  await setOptions(page, { burn: true });
  await expect(page.getByLabel('Encrypt end to end')).toBeDisabled();
  await expect(page.getByText('Browsers allow this only over HTTPS')).toBeAttached();
  await saveButton(page).click();
  const { id, link } = await shared(page);
  expect(await storedText(site, id)).toBe('over plain HTTP');

  await openEditor(page, site.siteUrl);
  await page.keyboard.press('Control+v');
  await expect(textBox(page)).toHaveText(link);
});

test('one byte over the limit is refused, naming it, and the limit itself is saved', async ({
  page,
}) => {
  await openEditor(page, site.siteUrl);
  await chooseFile(page, 'big.txt', 'x'.repeat(LIMIT + 1));
  await expect(alertOf(page)).toContainText('1 byte over the limit of 2 KiB');
  await page.getByRole('button', { name: 'Dismiss' }).click();

  await textBox(page).focus();
  await page.keyboard.insertText(`${'é'.repeat(LIMIT / 2)}!`);
  await page.keyboard.press('Control+Enter');
  await expect(alertOf(page)).toContainText('1 byte over the limit of 2 KiB');
  await page.keyboard.press('Backspace');
  expect(await metadata(site, await save(page))).toMatchObject({ size: LIMIT });
});

test('the plain form counts stored bytes, not their encoding', async ({ newVisitor }) => {
  const page = await newVisitor({ javaScriptEnabled: false });
  await page.goto(site.siteUrl);
  await fillAtOnce(page, '\n'.repeat(LIMIT + 1));
  await saveButton(page).click();
  await expect(alertOf(page)).toContainText('over the limit of 2 KiB');
  await expect(textBox(page)).toHaveValue('\n'.repeat(LIMIT + 1));

  await fillAtOnce(page, '\n'.repeat(LIMIT));
  await saveButton(page).click();
  expect(await metadata(site, (await shared(page)).id)).toMatchObject({ size: LIMIT });

  await page.goto(site.siteUrl);
  await textBox(page).fill('x'.repeat(40 * LIMIT));
  await saveButton(page).click();
  await expect(alertOf(page)).toContainText('over the limit of 2 KiB');
  await page.goBack();
  await expect.poll(async () => (await textBox(page).inputValue()).length).toBe(40 * LIMIT);
});

test('an open tab’s draft is not offered to another, though there are no locks', async ({
  page,
  context,
}) => {
  for (const [tab, text] of [
    [page, 'still open'],
    [await context.newPage(), 'left behind'],
  ]) {
    await openEditor(tab, site.siteUrl);
    await tab.keyboard.type(text);
    await expect(tab.getByText('Draft kept')).toBeVisible();
    if (tab !== page) await tab.close();
  }
  await page.keyboard.type(', and newer');
  await expect.poll(() => browserStorage(page)).toContain('and newer');

  // A tab that is slow to answer is missed, so this may take another try on a busy machine.
  const next = await context.newPage();
  await expect(async () => {
    await openEditor(next, site.siteUrl);
    await expect(next.getByText('You left a draft')).toContainText('left behind', {
      timeout: 2000,
    });
  }).toPass();
});
