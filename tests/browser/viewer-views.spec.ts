import { expect, expectAccessible, test } from './fixtures';
import { button, gutter, line, linesOf, untilRead, view } from './viewer-page';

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
