import { encode } from 'iconv-lite';
import { expect, expectAccessible, test } from './fixtures';
import {
  button,
  CLIPBOARD,
  download,
  expectClipboard,
  fileList,
  gutter,
  line,
  linesOf,
  untilRead,
  view,
} from './viewer-page';

test.use(CLIPBOARD);

const MARKDOWN = `# Release notes

Read [the end](#the-end), or ~~not~~.[^1]

| Name | Count |
| :--- | ----: |
| a    |     1 |

- [x] done
- [ ] to do

<details><summary>More</summary><p>Hidden at first.</p></details>

\`\`\`js
const answer = 42;
\`\`\`

${'Filler.\n\n'.repeat(40)}
## The end

[^1]: A footnote.
`;

const HOSTILE_MARKDOWN = `# Hostile

<script>window.ran = true</script>
<img src="https://tracker.example/a.png" onerror="window.ran = true" alt="pixel">
<picture><source srcset="https://tracker.example/b.png"></picture>
<iframe src="https://tracker.example/"></iframe>
<style>body { display: none }</style>
<form action="https://tracker.example/"><input type="password" name="p"></form>
<p style="position: fixed" class="fixed" id="L1" onclick="window.ran = true">styled</p>
<svg onload="window.ran = true"></svg>
<meta http-equiv="refresh" content="0; url=https://tracker.example/">

[click](javascript:window.ran=true) ![logo](https://tracker.example/c.png)
`;

const PATCH = `diff --git a/q.sql b/q.sql
--- a/q.sql
+++ b/q.sql
@@ -10,3 +10,2 @@
--- a comment
 select name
-from people;
+from users;
`;

test('a log shows its colours and its last progress line', async ({ page, createPaste }) => {
  const log = [
    '\x1b[1;31mfailed\x1b[0m \x1b[38;2;0;90;200mblue\x1b[0m \x1b[30;42m PASS \x1b[0m',
    'fetching  10%\rfetching 100%',
    '\x1b]8;;javascript:alert(1)\x07<b>link</b>\x1b]8;;\x07 \x1b[38;5;"><img src=x>m',
    linesOf(400, (n) => `\x1b[32mok\x1b[0m ${n}`),
  ].join('\n');
  const { url } = await createPaste(log);
  await view(page, url);

  await expect(line(page, 1)).toHaveText('failed blue PASS');
  await expect(line(page, 1).getByText('failed')).toHaveClass('bold ink ink-1');
  await expect(line(page, 1).getByText('blue')).toHaveCSS('--ink', '#005ac8');
  await expect(line(page, 2)).toHaveText('fetching 100%');
  await expect(line(page, 3)).toContainText('<b>link</b>');
  await expect(page.locator('.lines').locator('a, b, img')).toHaveCount(0);
  await expectAccessible(page);
  await page.keyboard.press('End');
  await expect(line(page, 403).locator('.ink-2')).toHaveText('ok');

  await button(page, 'Source').click();
  await expect(line(page, 403).locator('[data-name="ESC"]')).toHaveCount(2);
});

test('a redrawn log shows what is left, and links find their lines', async ({
  page,
  createPaste,
}) => {
  const redrawn =
    'a: waiting\n\x1b[1A\x1b[2Ka: done\nb\tc\n\x1b]8;;https://a.test/\x07docs\x1b]8;;\x07\n';
  const log = `#!/bin/bash\n${linesOf(298)}${redrawn}`;
  const { url } = await createPaste(log, { title: 'Fails on Next.js' });
  await view(page, `${url}#L302`);
  await expect(page.locator('.chosen')).toHaveText('b\tc');
  await expect(line(page, 300)).toHaveText('a: done');
  await expect(page.getByRole('note')).toContainText('can hide parts of it');
  await expect(line(page, 301)).toHaveCSS('tab-size', '8');
  await expect(page.getByRole('link', { name: 'docs' })).toHaveAttribute(
    'title',
    'https://a.test/',
  );
  await expect(page.getByRole('contentinfo')).toContainText('302 lines');

  await gutter(page, 300).click({ modifiers: ['Shift'] });
  await page.reload();
  await expect(page.locator('.chosen')).toHaveText(['a: done', 'b\tc']);
});

test('an address is a link, which can be found, selected and reached by key', async ({
  page,
  createPaste,
  server,
}) => {
  const address = `${server.siteUrl}/healthz#!b!c`;
  await view(page, (await createPaste(`first ${address}\nsee ${address}.\n`)).url);
  const link = line(page, 2).getByRole('link');
  await expect(link).toHaveText(address);

  const { x, y, width } = await link.boundingBox();
  await page.mouse.move(x + 1, y + 8);
  await page.mouse.down();
  await page.mouse.move(x + width - 1, y + 8, { steps: 3 });
  await page.mouse.up();
  await page.keyboard.press('Control+c');
  await expectClipboard(page, address);
  expect(page.context().pages()).toHaveLength(1);

  await gutter(page, 2).click();
  await page.keyboard.press('Tab');
  await expect(link).toBeFocused();
  await page.keyboard.press('/');
  await page.keyboard.type('see http');
  await expect(line(page, 2).locator('mark')).toHaveText(['see ', 'http']);

  const [opened] = await Promise.all([page.context().waitForEvent('page'), link.click()]);
  await expect(opened).toHaveURL(address);
  expect(await opened.evaluate(() => [document.referrer, window.opener])).toEqual(['', null]);
});

test('a reader can change the encoding, but not the bytes', async ({
  page,
  createPaste,
  createFiles,
}) => {
  const text = 'Nie można otworzyć pliku: błąd połączenia\n';
  const bytes = encode(text, 'windows-1250');
  const encoding = page.getByRole('combobox', { name: 'Encoding' });
  await view(page, (await createPaste(bytes, { charset: 'windows-1252' })).url);
  await expect(page.getByRole('contentinfo')).toContainText('WINDOWS-1252');
  await encoding.selectOption('windows-1250');
  await expect(line(page, 1)).toHaveText(text);
  await button(page, 'Copy').click();
  await expectClipboard(page, text);
  expect((await download(page, () => page.keyboard.press('d'))).bytes).toEqual(bytes);
  await button(page, 'Fork').click();
  await expect(page.locator('.cm-line').first()).toHaveText(text);

  const { url } = await createFiles({ 'a.txt': 'plain', 'b.txt': bytes }, { burn: true });
  page.on('dialog', (leaving) => leaving.accept());
  await page.goto(`${url}#file=b.txt`);
  await button(page, 'Open and erase').click();
  await expect(line(page, 1)).toHaveText(text);
  await encoding.selectOption('windows-1251');
  await expect(line(page, 1)).toContainText('moїna');
  await fileList(page).getByText('a.txt').click();
  await expect(encoding).toHaveCount(0);
  await fileList(page).getByText('b.txt').click();
  await expect(line(page, 1)).toContainText('moїna');
});

test('Markdown is rendered as on GitHub, a click from its source', async ({
  page,
  createPaste,
}) => {
  const { url } = await createPaste(MARKDOWN, { title: 'notes.md' });
  await view(page, url);

  await expect(page.getByRole('heading', { name: 'Release notes' })).toBeVisible();
  await expect(page.getByRole('columnheader', { name: 'Count' })).toHaveCSS('text-align', /right/);
  await expect(page.getByRole('checkbox', { name: 'Done', exact: true })).toBeChecked();
  await expect(page.getByText('Hidden at first.')).toBeHidden();
  await expect(page.locator('pre .t-keyword')).toHaveText('const');
  await expectAccessible(page);

  await page.getByRole('link', { name: 'the end' }).click();
  await expect(page.getByRole('heading', { name: 'The end' })).toBeInViewport();
  await expect(page).toHaveURL(url);

  await page.keyboard.press('v');
  await expect(line(page, 1)).toHaveText('# Release notes');
  await page.keyboard.press('v');
  await page.goto(`${url}#L95`);
  await expect(page.locator('#L95.chosen')).toBeInViewport();
});

test('hostile Markdown runs nothing and fetches nothing', async ({ page, createPaste }) => {
  await view(page, (await createPaste(HOSTILE_MARKDOWN, { syntax: 'md' })).url);
  const article = page.getByRole('article');
  await article.getByText('styled').click();
  await article.getByText('click').click();

  const forbidden = 'script, img, source, iframe, style, form, svg, meta, [style], .fixed, #L1';
  await expect(article.locator(forbidden)).toHaveCount(0);
  await expect(article.locator('input:enabled')).toHaveCount(0);
  await expect(article.getByRole('link')).toHaveText(['Image: pixel', 'Image: logo']);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
});

test('a patch shows as a diff, with the numbers of both files', async ({ page, createPaste }) => {
  await view(page, (await createPaste(PATCH)).url);

  await expect(page.locator('.removed')).toHaveText(['--- a comment', '-from people;']);
  await expect(page.locator('.added')).toHaveText(['+from users;']);
  await expect(page.locator('.changed')).toHaveText(['people', 'users']);
  await expect(gutter(page, 6)).toHaveAttribute('data-before', '11');
  await expect(gutter(page, 6)).toHaveAttribute('data-after', '10');
  await expectAccessible(page);
});

test('JSON is formatted with its numbers as written', async ({ page, createPaste }) => {
  const { url } = await createPaste('{"id":12345678901234567890,"price":1.10,"tags":[]}');
  await view(page, url);
  const formatted = ['{', '"id": 12345678901234567890,', '"price": 1.10,', '"tags": []', '}'];
  await expect(page.locator('.row')).toHaveText(formatted);

  await gutter(page, 3).click();
  await page.reload();
  await untilRead(page);
  await expect(page.locator('.chosen')).toHaveText('"price": 1.10,');

  await view(page, (await createPaste('{"cut": [1, 2', { syntax: 'json' })).url);
  await expect(page.getByRole('note')).toHaveText('Showing the source. It is not valid JSON.');
  await expect(line(page, 1)).toHaveText('{"cut": [1, 2');
});

test('a link to a Markdown heading opens at it', async ({ page, createPaste }) => {
  await view(page, `${(await createPaste(MARKDOWN, { syntax: 'md' })).url}#the-end`);
  await expect(page.getByRole('heading', { name: 'The end' })).toBeInViewport();
});
