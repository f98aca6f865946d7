// What is around the text: who made it, the toolbar, and how they fit a phone.
import { signUp } from './editor-account';
import { openEditor } from './editor-page';
import { expect, expectAccessible, test } from './fixtures';
import { button, line, untilRead, view } from './viewer-page';

const DIFF = `--- a/x\n+++ b/x\n@@ -1 +1 @@\n-${'old words '.repeat(12)}\n+${'new words '.repeat(12)}\n`;
const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };

const link = (page, name) => page.getByRole('link', { name, exact: true });

/** Holds back the page's scripts until the returned function is called. */
async function visitWithoutScripts(page, url) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route('**/*.js', (route) => released.then(() => route.continue()));
  await page.goto(url, { waitUntil: 'domcontentloaded' });
  await expect(page.locator('head script[src]:not([nomodule])').first()).toBeAttached();
  return release;
}

const boxesOf = (controls) =>
  controls.evaluateAll((elements) =>
    elements
      .filter((element) => element.checkVisibility())
      .map((element) => ({
        name: element.ariaLabel ?? element.textContent,
        ...element.getBoundingClientRect().toJSON(),
      })),
  );

test('says when a paste was made, and by whom only if it is public', async ({
  page,
  newVisitor,
  server,
}) => {
  const { api, username } = await signUp(page, server);
  const reader = await newVisitor();
  const html = await (await reader.goto((await api('POST', '/pastes', 'text')).url)).text();
  expect(html).not.toContain(username);
  await expect(reader.getByRole('contentinfo')).toContainText(/Created (just now|.* ago)/);
  await expect(link(reader, 'Recent pastes')).toHaveAttribute('href', '/recent');

  await view(reader, (await api('POST', '/pastes?visibility=public', 'text')).url);
  await expectAccessible(reader);
  await link(reader, username).click();
  await expect(reader).toHaveURL(`/u/${username}`);
});

test('the toolbar stays still while it learns who the visitor is', async ({ page, server }) => {
  const { api } = await signUp(page, server);
  const { url } = await api('POST', `/pastes?syntax=diff&title=${'long+'.repeat(30)}`, DIFF);
  // The editor leaves the hint that someone is signed in.
  await openEditor(page);
  const places = async () =>
    (await boxesOf(page.getByRole('banner').locator('a, button, h1')))
      .filter(({ name }) => name !== 'Edit' && name !== 'Delete')
      .map(({ x, width }) => [x, width]);

  const release = await visitWithoutScripts(page, url);
  const before = await places();
  release();
  await expect(button(page, 'Delete')).toBeVisible();
  await expect(link(page, 'My pastes')).toHaveAttribute('href', '/dashboard');
  expect(await places()).toEqual(before);
});

test('on a phone a diff wraps, controls suit a finger, and dialogs fit', async ({
  newVisitor,
  createPaste,
}) => {
  const page = await newVisitor(PHONE);
  const overflowOf = (box) => box.evaluate((it) => it.scrollWidth - it.clientWidth);
  async function expectFingerSized(within) {
    const boxes = await boxesOf(within.locator('button, select, input:not([type=checkbox])'));
    const fits = ({ left, right, width, height }) =>
      left >= 0 && right <= 320 && width >= 44 && height >= 44;
    expect(boxes.filter((box) => !fits(box))).toEqual([]);
  }

  const release = await visitWithoutScripts(
    page,
    (await createPaste(DIFF, { syntax: 'diff' })).url,
  );
  const text = page.getByRole('region', { name: 'Text' });
  expect(await overflowOf(text)).toBe(0);
  release();
  await untilRead(page);
  await expect(button(page, 'Wrap')).toHaveAttribute('aria-pressed', 'true');
  expect(await overflowOf(text)).toBe(0);
  await button(page, 'Wrap').click();
  await expect(line(page, 4)).toHaveCSS('white-space', 'pre');

  for (const name of ['Share', 'Report', 'Delete', 'Go to line', 'Shortcuts']) {
    await button(page, 'More actions').click();
    await expectFingerSized(page);
    await button(page, name).click();
    const dialog = page.getByRole('dialog');
    expect(await overflowOf(dialog), name).toBe(0);
    await expectFingerSized(dialog);
    await button(dialog, 'Close').click();
  }
  await expectAccessible(page);
});
