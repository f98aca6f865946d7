import { localServer } from '../support/local-server';
import { expect, expectAccessible, test } from './fixtures';
import { button, gutter, view } from './viewer-page';

const PYTHON = 'def greet():\n    """Says hello,\n    if asked."""\n    return 42\n';
const LOG = '\x1b[31mred\x1b[0m \x1b[38;2;0;90;200mblue\x1b[0m\n';

const colourOf = (element) => element.evaluate((node) => getComputedStyle(node).color);

test('an embed works in a page on another origin, where no other page does', async ({
  page,
  server,
  createFiles,
  createPaste,
  newVisitor,
}) => {
  const paste = await createFiles({ README: 'Read me', 'greet.py': PYTHON });
  const [log, burn] = [await createPaste(LOG), await createPaste('once', { burn: 'true' })];

  await view(page, `${paste.url}#file=greet.py&L3`);
  await expect(page.locator('#L4')).toContainText('return 42');
  await gutter(page, 4).click({ modifiers: ['Shift'] });
  await button(page, 'Share').click();
  await page.getByRole('dialog').getByRole('combobox', { name: 'Theme' }).selectOption('Dark');
  const code = await page.getByRole('textbox', { name: 'embed code' }).inputValue();
  expect(code).toContain(`${paste.url}/embed?file=greet.py&amp;lines=3-4&amp;theme=dark"`);
  await expectAccessible(page);

  const others = [paste.url, `${server.siteUrl}/`, `${server.siteUrl}/signin`];
  const frames = [`${log.url}/embed`, `${burn.url}/embed`, ...others];
  const wiki = await localServer(() => ({
    headers: { 'Content-Type': 'text/html' },
    body: code + frames.map((src) => `<iframe src="${src}"></iframe>`).join(''),
  }));
  try {
    const refusals = [];
    page.on('console', (said) => /frame-ancestors/.test(said.text()) && refusals.push(said));
    await page.goto(wiki.url);
    const frame = (at, parent = page) => parent.locator('iframe').nth(at).contentFrame();

    // The range starts inside a docstring, which only the lines before it can tell.
    await expect(frame(0).locator('.t-comment')).toHaveText('    if asked."""');
    await expect(frame(0).locator('.t-keyword')).toHaveText('return');
    await expect(frame(0).locator('.gutter').first()).toHaveAttribute('data-line', '3');
    await expect(frame(0).locator('button, form, input')).toHaveCount(0);
    await expect(frame(0).locator('body')).toHaveCSS('background-color', 'rgb(19, 21, 23)');
    await expect(frame(1).locator('body')).toHaveCSS('background-color', 'rgb(253, 253, 252)');
    const pieces = ['code', '.ink-1', '[data-style]'].map((each) => frame(1).locator(each));
    expect(new Set(await Promise.all(pieces.map(colourOf))).size).toBe(3);
    await expect(frame(2).getByRole('main')).toContainText('cannot be embedded');

    await expect.poll(() => refusals.length).toBe(others.length);
    const refused = page.frames().filter((each) => each.url().startsWith('chrome-error:'));
    expect(refused).toHaveLength(others.length);

    const opened = page.context().waitForEvent('page');
    await frame(0).getByRole('link', { name: 'Open in Pastewell' }).click();
    await expect(await opened).toHaveURL(`${paste.url}#file=greet.py&L3-L4`);

    const scriptless = await newVisitor({ javaScriptEnabled: false });
    await scriptless.goto(wiki.url);
    await expect(frame(0, scriptless).locator('code').last()).toHaveText('return 42');
  } finally {
    wiki.stop();
  }

  await page.goto(`${paste.url}/embed?file=greet.py&theme=dark`);
  await expect(page.locator('.t-keyword').first()).toBeVisible();
  await expectAccessible(page);
});
