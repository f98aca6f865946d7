// The page that gives out a new paste's link, and the copy of that link.
import {
  alertOf,
  browserStorage,
  metadata,
  openEditor,
  saveButton,
  setOptions,
  shared,
  storedBytes,
  textBox,
  untilEditing,
} from './editor-page';
import { expect, expectAccessible, test } from './fixtures';

const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
const heading = (page) => page.getByRole('heading', { level: 1 });

async function typeBurnPaste(page, options = {}) {
  await openEditor(page);
  await page.keyboard.type('for one reader');
  await setOptions(page, { burn: true, ...options });
}

test('the link of an encrypted burn paste outlives a reload and Back, unread and unstored', async ({
  page,
  server,
}) => {
  const sent = [];
  page.on('request', (request) => sent.push(request.url() + JSON.stringify(request.headers())));
  page.on('dialog', (leaving) => leaving.accept());
  await typeBurnPaste(page, { encrypt: true });
  await saveButton(page).click();
  const { id, link, deleteToken } = await shared(page);
  await expect(page.getByLabel('delete link', { exact: true })).toHaveValue(
    `${server.siteUrl}/delete#${id}.${deleteToken}`,
  );
  await expect(page.getByText('Safari does that after 7 days')).toBeVisible();

  await page.reload();
  expect((await shared(page)).link).toBe(link);
  await expect(heading(page)).toHaveText('Saved. Here is the link');
  await expectAccessible(page);
  await page.getByRole('link', { name: 'New paste' }).click();
  await untilEditing(page);
  await page.goBack();
  expect((await shared(page)).link).toBe(link);
  const seen = [...sent, page.url(), server.output(), await browserStorage(page)].join();
  expect(seen).not.toContain(link.split('#key=')[1]);

  await storedBytes(server, id);
  await page.reload();
  await expect(heading(page)).toHaveText('Already read');
});

test('deleting a burn paste that someone has read says so', async ({ page, server }) => {
  await typeBurnPaste(page);
  await saveButton(page).click();
  const { id } = await shared(page);
  await storedBytes(server, id);
  await page.getByRole('button', { name: 'Delete this paste' }).click();
  await page.getByRole('button', { name: 'Delete for good' }).click();
  await expect(page.getByText('It had already been read')).toBeVisible();
  await expect(heading(page)).toHaveText('Already read');
  expect(await metadata(server, id)).toMatchObject({ reason: 'burned' });
});

/** Safari's rule: a copy must begin while the click or key press is being handled. */
function copyOnlyInAGesture() {
  for (const [owner, name] of [
    [navigator.clipboard, 'write'],
    [navigator.clipboard, 'writeText'],
    [document, 'execCommand'],
  ]) {
    const original = owner[name].bind(owner);
    owner[name] = (given) => {
      if (/^(click|submit|keydown)$/.test(window.event?.type)) return original(given);
      return owner === document ? false : Promise.reject(new Error('Not allowed'));
    };
  }
}

test('the link is copied under Safari’s rule, and a failed save leaves the clipboard alone', async ({
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await typeBurnPaste(page);
  await page.evaluate(() => navigator.clipboard.writeText('what was there'));
  await page.evaluate(copyOnlyInAGesture);
  await page.route('**/api/v1/pastes?*', (route) => route.abort(), { times: 1 });
  await saveButton(page).click();
  await expect(alertOf(page)).toContainText('could not be reached');
  expect(await clipboard(page)).toBe('what was there');

  await textBox(page).press('Control+s');
  const { link } = await shared(page);
  await expect.poll(() => clipboard(page)).toBe(link);
});

test('a copy that the browser refused is not claimed', async ({ page }) => {
  await typeBurnPaste(page);
  await page.evaluate(() => {
    navigator.clipboard.write = navigator.clipboard.writeText = () =>
      Promise.reject(new Error('Not allowed'));
    document.execCommand = () => false;
  });
  await saveButton(page).click();
  await expect(heading(page)).toHaveText('Saved. Here is the link');
});

test('a link presets the options in sight, and a view limit is checked and kept', async ({
  page,
  server,
}) => {
  await openEditor(page, '/?title=bug-1&expires=3d&visibility=public&maxViews=2&syntax=?&utm_id=1');
  await expect(page.getByText('Set by the link')).toHaveText(
    'Set by the link you opened: Public: search engines may list it · Expires in 3 days · Limited to 2 views · Title. Ignored “syntax”: there is no such language.',
  );
  await expect(page.getByLabel('Expiry')).toHaveValue('3d');
  await page.keyboard.type('for a few');
  await setOptions(page, { views: '1001' });
  await saveButton(page).click();
  await expect(alertOf(page)).toContainText('from 1 to 1,000');
  await setOptions(page, { views: '3' });
  await saveButton(page).click();
  const { id } = await shared(page);
  await expect(page.getByText('It can be read 3 times')).toBeVisible();
  expect(await metadata(server, id)).toMatchObject({ visibility: 'public', maxViews: 3 });
  expect(await page.evaluate(() => Object.values(localStorage).join())).toContain('"maxViews":3');

  await page.getByRole('link', { name: 'New paste' }).click();
  await untilEditing(page);
  await expect(page.getByRole('contentinfo')).toContainText('Unlisted: anyone with the link');
});
