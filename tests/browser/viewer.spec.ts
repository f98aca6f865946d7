import fs from 'node:fs';
import { expect, expectAccessible, test } from './fixtures';
import {
  button,
  CLIPBOARD,
  download,
  expectClipboard,
  gutter,
  line,
  linesOf,
  logLine,
  untilRead,
  view,
  hold,
} from './viewer-page';

test.use(CLIPBOARD);

const SOURCE = fs.readFileSync('lib/shared/encryption/encryption.ts', 'utf8');

test('source code is coloured, copied, downloaded and read raw', async ({ page, createPaste }) => {
  const { url, rawUrl } = await createPaste(SOURCE, { title: 'encryption.ts', expires: '3d' });
  await view(page, url);

  await expect(page.locator('.t-keyword').first()).toHaveText('import');
  await expect(page).toHaveTitle('encryption.ts · Pastewell');
  await expect(page.getByText('Expires in 3 days')).toBeVisible();
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: 'dark' });
  await expectAccessible(page);

  await page.keyboard.press('c');
  await expectClipboard(page, SOURCE);
  const saved = await download(page, () => page.getByRole('link', { name: 'Download' }).click());
  expect(saved).toEqual({ name: 'encryption.ts', bytes: Buffer.from(SOURCE) });
  await page.getByRole('link', { name: 'Raw' }).click();
  await expect(page).toHaveURL(rawUrl);
});

test('without JavaScript the first lines show, with a way to the rest', async ({
  newVisitor,
  createPaste,
}) => {
  const page = await newVisitor({ javaScriptEnabled: false });
  const { url, rawUrl } = await createPaste(linesOf(5000));
  await page.goto(url);

  await expect(line(page, 1)).toHaveText(logLine(1));
  await expect(line(page, 200)).toHaveText(logLine(200));
  await expect(page.getByRole('link', { name: 'Read all of it' })).toHaveAttribute('href', rawUrl);
  await expect(page.getByRole('link', { name: 'Download' })).toBeVisible();
  await expect(button(page, 'Copy')).toBeHidden();

  await page.emulateMedia({ media: 'print' });
  await expect(page.getByText('Download it to print it all')).toBeVisible();
});

test('a selection is copied exactly, without line numbers', async ({ page, createPaste }) => {
  for (const text of ['a\n\nb', '\n  a\n\n', '$ C:\\x \\1 </script><!--', 'a\r\n\tb\r\n']) {
    await view(page, (await createPaste(text)).url);
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.press('ControlOrMeta+c');
    await expectClipboard(page, text);
  }

  await view(page, (await createPaste('before\na\n\nb\nafter')).url);
  await line(page, 2).click({ position: { x: 8, y: 10 } });
  await line(page, 4).click({ modifiers: ['Shift'] });
  await page.keyboard.press('ControlOrMeta+c');
  await expectClipboard(page, 'a\n\nb');
});

test('Copy works on plain HTTP, away from localhost', async ({ page, createPaste, server }) => {
  const { id, url } = await createPaste('copied without the Clipboard API');
  await view(page, `http://paste.test:${server.port}/${id}`);
  expect(await page.evaluate(() => navigator.clipboard)).toBeUndefined();
  await button(page, 'Copy').click();
  await expect(page.getByText('Copied', { exact: true })).toBeVisible();

  await page.goto(url);
  await expectClipboard(page, 'copied without the Clipboard API');
});

test('other encodings and line endings read cleanly', async ({ page, createPaste }) => {
  const texts = [
    Buffer.from('\ufeffcafé “one”\r\n日本😀\r\n', 'utf16le'),
    Buffer.from('café “one”\r日本😀\r'),
  ];
  for (const bytes of texts) {
    await view(page, (await createPaste(bytes)).url);
    await expect(page.locator('.row')).toHaveText(['café “one”', '日本😀']);
    await expect(page.locator('.invisible-mark')).toHaveCount(0);
  }

  const long = Buffer.from(
    linesOf(3000, (n) => `Le caf\xe9 co\xfbte ${n} \x80, d\xe9j\xe0 pay\xe9`),
    'latin1',
  );
  await view(page, `${(await createPaste(long)).url}#L3000`);
  await expect(line(page, 3000)).toHaveText('Le café coûte 3000 €, déjà payé');
});

test('invisible characters are marked, and still copied', async ({ page, createPaste }) => {
  const text = `if (role !== "user\u202e \u2066// admin\u2069") {\n${'ordinary text\n'.repeat(20)}a\0b\n`;
  await view(page, (await createPaste(text, { syntax: 'js' })).url);

  await expect(page.getByRole('note')).toContainText('bidirectional control characters');
  await expect(line(page, 1).locator('[data-name="U+202E"]')).toBeVisible();
  await expect(line(page, 22).locator('[data-name="NUL"]')).toBeVisible();
  expect(await line(page, 1).textContent()).not.toMatch(/\p{Bidi_Control}/u);
  await expectAccessible(page);
  await button(page, 'Copy').click();
  await expectClipboard(page, text);
});

test('a hostile title stays text, in the page and its preview', async ({ page, createPaste }) => {
  const title = '"><img src=x onerror=alert(1)></title>$&';
  const text = '</script><script>alert(1)</script>';
  await view(page, (await createPaste(text, { title })).url);

  await expect(page.getByRole('heading', { level: 1 })).toHaveText(title);
  await expect(page).toHaveTitle(`${title} · Pastewell`);
  await expect(page.locator('meta[property="og:title"]')).toHaveAttribute('content', title);
  await expect(page.locator('meta[property="og:description"]')).toHaveAttribute('content', text);
  await expect(page.locator('img')).toHaveCount(0);
});

test('lines are linked by click, shift-click and keyboard, and shared', async ({
  page,
  createPaste,
}) => {
  const { url, rawUrl } = await createPaste(linesOf(300));
  await view(page, url);

  await gutter(page, 8).click();
  await gutter(page, 5).click({ modifiers: ['Shift'] });
  await expect(page).toHaveURL(`${url}#L5-L8`);
  await expect(page.locator('.chosen')).toHaveCount(4);
  await page.keyboard.press('Escape');
  await expect(page).toHaveURL(url);

  // Typed before the dialog's code has arrived, and no key is lost or taken for a shortcut.
  const release = await hold(page, '**/*.js');
  await page.keyboard.type('l250-25f');
  await page.keyboard.press('Backspace');
  await page.keyboard.type('2\n');
  release();
  await expect(page).toHaveURL(`${url}#L250-L252`);
  await expect(line(page, 250)).toBeInViewport();

  await button(page, 'Share').click();
  await expect(page.getByRole('img', { name: 'QR code of the link' })).toBeVisible();
  await expect(page.getByLabel('link', { exact: true })).toHaveValue(`${url}#L250-L252`);
  await expect(page.getByLabel('raw link', { exact: true })).toHaveValue(rawUrl);
  await expect(page.getByLabel('delete link')).toHaveCount(0);
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await page.goto(`${url}#L999`);
  await expect(page.getByRole('note')).toHaveText('There is no line 999. The last is line 300.');
});

test('a link to lines of a short paste opens at them', async ({ page, createPaste }) => {
  await view(page, `${(await createPaste(linesOf(150))).url}#L100-L102`);
  await expect(page.locator('.chosen')).toHaveCount(3);
  await expect(line(page, 100)).toBeInViewport();
});

test('the language can be overridden, and the link keeps it', async ({ page, createPaste }) => {
  const { url } = await createPaste('def greet():\n    return 1\n', { syntax: 'text' });
  await view(page, url);
  await page.getByRole('combobox', { name: 'Language' }).selectOption('Python');
  await expect(line(page, 1).locator('.t-function')).toHaveText('greet');
  await expect(page).toHaveURL(`${url}.python`);

  await view(page, `${url}.py`);
  await expect(line(page, 1).locator('.t-keyword')).toHaveText('def');
});

test('wrapping is remembered, and shortcuts have help', async ({ page, createPaste }) => {
  await view(page, (await createPaste(`x = "${'long '.repeat(90)}"\ny = 1`, { syntax: 'py' })).url);
  const height = async () => (await line(page, 1).boundingBox()).height;
  expect(await height()).toBe(20);
  await page.keyboard.press('w');
  await page.reload();
  await untilRead(page);
  await expect.poll(height).toBeGreaterThan(40);

  await page.keyboard.press('?');
  await expect(page.getByRole('dialog')).toContainText('Go to line');
  await expectAccessible(page);
  await page.getByLabel('Use single-key shortcuts').uncheck();
  await page.keyboard.press('Escape');
  await page.keyboard.press('w');
  await expect(button(page, 'Wrap')).toHaveAttribute('aria-pressed', 'true');
});

test('anyone with the delete token can delete, from a phone too', async ({ page, createPaste }) => {
  const { url, deleteToken } = await createPaste('soon gone');
  await page.setViewportSize({ width: 360, height: 700 });
  await view(page, url);
  await button(page, 'More actions').click();
  await expectAccessible(page);
  await button(page, 'Delete').click();

  await page.getByLabel('Delete token').fill('not-the-token');
  await page.keyboard.press('Enter');
  await expect(page.getByText('That is not the delete token')).toBeVisible();
  await page.getByLabel('Delete token').fill(deleteToken);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: 'Deleted' })).toBeVisible();

  await page.goto('about:blank');
  expect((await page.goto(url)).status()).toBe(410);
  await expect(page.getByRole('heading', { name: 'Deleted' })).toBeVisible();
  await expectAccessible(page);
});

test('printing takes every line, and none of the controls', async ({ page, createPaste }) => {
  await view(page, `${(await createPaste(linesOf(1500))).url}#L900`);
  await expect(line(page, 900)).toBeInViewport();
  await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
  await page.emulateMedia({ media: 'print' });
  await expect(page.locator('.row')).toHaveCount(1500);
  await expect(page.getByRole('banner')).toBeHidden();
  await expect(page.getByRole('contentinfo')).toBeHidden();

  await page.emulateMedia({ media: 'screen' });
  await page.evaluate(() => dispatchEvent(new Event('afterprint')));
  await expect(line(page, 900)).toBeInViewport();
});

test('the menu scrolls in a window that is too short for it', async ({ page, createPaste }) => {
  await page.setViewportSize({ width: 568, height: 280 });
  await view(page, (await createPaste('text')).url);
  await button(page, 'More actions').click();
  await button(page, 'Report').focus();
  await expect(button(page, 'Report')).toBeInViewport();
});
