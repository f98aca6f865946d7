import {
  alertOf,
  chooseFile,
  metadata,
  openEditor,
  openFile,
  save,
  storedBytes,
  storedText,
  textBox,
} from './editor-page';
import { expect, test } from './fixtures';

const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

test('a dropped CRLF file shows no stray marks and keeps its bytes', async ({ page, server }) => {
  const text = '\ufeffprint("é")\r\n\r\nprint(2)\r\n';
  const name = '<img src=x>.py';
  await openEditor(page);
  const dataTransfer = await page.evaluateHandle(
    ([text, name]) => {
      const data = new DataTransfer();
      data.items.add(new File([text], name));
      return data;
    },
    [text, name],
  );
  await textBox(page).dispatchEvent('dragenter', { dataTransfer });
  await expect(page.getByText('Drop files or a folder')).toBeVisible();
  await textBox(page).dispatchEvent('drop', { dataTransfer });
  await expect(page.locator('.cm-line')).toHaveText(['print("é")', '', 'print(2)', '']);
  await expect(page.getByText('BOM · CRLF')).toBeVisible();

  const id = await save(page);
  expect(await storedBytes(server, id)).toEqual(Buffer.from(text));
  expect(await metadata(server, id)).toMatchObject({ title: name, syntax: 'python' });
});

test('an edited UTF-16 file says that it becomes UTF-8, and keeps its CRLF', async ({
  page,
  server,
}) => {
  await openEditor(page);
  await openFile(page, 'run.log', utf16('größe\r\n'));
  await page.keyboard.type('new\n');
  await expect(page.getByText('This text was UTF-16LE. Now that it is edited')).toBeVisible();
  expect(await storedText(server, await save(page))).toBe('new\r\ngröße\r\n');
});

test('a Windows-1252 file whose edit is undone is saved as it was', async ({ page, server }) => {
  const bytes = Buffer.from('caf\xe9 \x80 5\r\nmixed\n\0\x1b[31mred\x1b[0m', 'latin1');
  await openEditor(page);
  await openFile(page, 'menu.txt', bytes);
  await expect(textBox(page)).toContainText('café € 5');
  await page.keyboard.type('x');
  await page.keyboard.press('Control+z');
  await expect(page.getByText('saved as UTF-8')).toBeHidden();
  expect(await storedBytes(server, await save(page))).toEqual(bytes);
});

test('a file that cannot be a paste leaves the text, and one that can is undone', async ({
  page,
}) => {
  await openEditor(page);
  await page.keyboard.type('mine');
  await chooseFile(
    page,
    'a.bin',
    Uint8Array.from({ length: 4096 }, (_, at) => at * 7),
  );
  await expect(alertOf(page)).toContainText('“a.bin” is not text. Sign in');
  await chooseFile(page, 'empty.txt', '');
  await expect(alertOf(page)).toContainText('“empty.txt” is empty');
  await expect(textBox(page)).toHaveText('mine');

  await openFile(page, 'theirs.txt', 'theirs');
  await expect(page.getByText('Undo brings it back')).toBeVisible();
  await page.keyboard.press('Control+z');
  await expect(textBox(page)).toHaveText('mine');
  await expect(page.getByLabel('Title')).toHaveValue('');
  await expect(page.getByText('Undo brings it back')).toBeHidden();
});

test('10 MB can be edited, outlives a reload, and is saved whole', async ({ page, server }) => {
  const log = '2026-01-02 03:04:05 INFO a request was answered in time\n'.repeat(180_000);
  await openEditor(page);
  await openFile(page, 'big.log', log);
  await page.keyboard.type('first\n');
  await expect(page.getByText('Draft kept')).toBeVisible();

  await page.reload();
  await expect(page.getByText('draft has been restored')).toBeVisible();
  await page.keyboard.type('last');
  const stored = await storedBytes(server, await save(page));
  expect(stored.equals(Buffer.from(`first\n${log}last`))).toBe(true);
});

test('one 5 MB line and 3 MB of prose leave the tab alive', async ({ page }) => {
  const language = page.getByLabel('Language').locator(':checked');
  await openEditor(page);
  await openFile(page, 'line', `[${'{"key":"value","n":1},'.repeat(230_000)}0]`);
  await expect(language).toHaveText('JSON (auto)');
  await page.keyboard.type('typed');
  await expect(textBox(page)).toContainText('typed[{"key"');

  await openFile(
    page,
    'prose',
    'If you import the goods, return them for a refund.\n'.repeat(60_000),
  );
  await expect(language).toHaveText('Detect language');
  await page.keyboard.type('typed ');
  await expect(textBox(page)).toContainText('typed If you import');
});

test('a text file keeps its language under another title', async ({ page, server }) => {
  await openEditor(page);
  await openFile(page, 'sales.csv', 'a,b\n');
  await page.getByLabel('Title').fill('Last year');
  const { rawUrl } = await metadata(server, await save(page));
  const { headers } = await fetch(`${rawUrl}?download`);
  expect(headers.get('Content-Disposition')).toContain('"Last year.csv"');
});
