import { openEditor, textBox } from './editor-page';
import { expect, test } from './fixtures';
import { line, untilRead } from './viewer-page';

const PROSE = 'مرحبا، جرب \u2066npm\u2069 ثم أعد التشغيل!\nThen say שלום!';

/** For each element, whether its first character is drawn to the right of its last. */
const directions = (elements) =>
  elements.evaluateAll((all) =>
    all.map((element) => {
      const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      const [first, last] = [new Range(), new Range()];
      first.setStart(walker.nextNode(), 0);
      first.setEnd(walker.currentNode, 1);
      while (walker.nextNode());
      last.setStart(walker.currentNode, walker.currentNode.length - 1);
      last.setEnd(walker.currentNode, walker.currentNode.length);
      return first.getBoundingClientRect().x > last.getBoundingClientRect().x ? 'rtl' : 'ltr';
    }),
  );

test('each line of prose takes its own direction, and code does not', async ({
  page,
  createPaste,
  newVisitor,
}) => {
  const { url } = await createPaste(PROSE);
  const plain = await newVisitor({ javaScriptEnabled: false });
  await plain.goto(url);
  expect(await directions(plain.locator('.row code'))).toEqual(['rtl', 'ltr']);
  await plain.goto('/');
  await expect(textBox(plain)).toHaveCSS('unicode-bidi', 'plaintext');

  await page.goto(url);
  await untilRead(page);
  expect(await directions(page.locator('.row code'))).toEqual(['rtl', 'ltr']);
  await expect(page.locator('.invisible-mark, [role=note]')).toHaveCount(0);
  await page.getByRole('combobox', { name: 'Language' }).selectOption('python');
  await expect(page.getByRole('note')).toContainText('bidirectional control characters');
  await expect(line(page, 1).locator('.invisible-mark')).toHaveCount(2);
  expect(await directions(page.locator('.row code'))).toEqual(['ltr', 'ltr']);

  const fenced = 'שלום, world!\n```\nשם = \u2067f(1)\n```';
  await page.goto(`${(await createPaste(fenced, { syntax: 'md' })).url}#L1`);
  await untilRead(page);
  await expect(page.getByRole('note')).toContainText('bidirectional control characters');
  await expect(line(page, 3).locator('.invisible-mark')).toHaveCount(1);
  expect(await directions(page.locator('.row code'))).toEqual(['rtl', 'ltr', 'ltr', 'ltr']);

  await openEditor(page);
  await page.keyboard.insertText(fenced);
  await expect(page.locator('.cm-line').first()).toHaveCSS('direction', 'rtl');
  await expect(page.locator('.cm-line').nth(2)).toHaveCSS('direction', 'ltr');
  await page.keyboard.press('Control+a');
  await page.keyboard.insertText(PROSE);
  await expect.poll(() => directions(page.locator('.cm-line'))).toEqual(['rtl', 'ltr']);
  await expect(page.locator('.cm-specialChar')).toHaveCount(0);
  await page.keyboard.press('Control+Home');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.type('ـ');
  await expect(page.locator('.cm-line').first()).toContainText('مـرحبا');
  await page.getByLabel('Language').selectOption('python');
  await expect(page.locator('.cm-specialChar')).toHaveCount(2);
  expect(await directions(page.locator('.cm-line'))).toEqual(['ltr', 'ltr']);
});
