import { encryptPaste } from '@/lib/shared/encryption/encryption';
import { expect, expectAccessible, test } from './fixtures';
import { button, CLIPBOARD, expectClipboard, fileList, line, linesOf, view } from './viewer-page';

test.use(CLIPBOARD);

const HOSTILE = '<img src=https://example.com/x onerror=alert(1)>';
const NOTE = `first\n${'long '.repeat(2500)}end`;
const SALES = [
  'Sales <b>2026</b>;;',
  ';;',
  'id;amount;note',
  `007;10,5;${HOSTILE}`,
  '8;;=SUM(A1:A2)',
  `9;1e1;"${NOTE}"`,
  '10;9;javascript:alert(1)\u202e',
].join('\r\n');

const column = (page, index) => page.locator(`[role=gridcell][aria-colindex="${index + 1}"]`);
const heading = (page, name) => page.getByRole('columnheader', { name, exact: true });

test('an encrypted CSV is an inert table to sort, filter, copy from and print', async ({
  page,
  createPaste,
}) => {
  const bytes = Buffer.from(`\ufeff${SALES}`, 'utf16le');
  const { key, envelope } = await encryptPaste({ bytes, syntax: 'csv', charset: 'utf-16le' });
  const url = `${(await createPaste(envelope, { encrypted: 'true' })).url}#key=${key}`;
  await view(page, url);
  await expect(page.getByRole('region', { name: 'Caption' })).toHaveText('Sales <b>2026</b>');
  await expect(column(page, 3)).toContainText([HOSTILE, '=SUM(A1:A2)', 'first↵long', 'javascript']);
  await expect(page.locator('.table-view :is(img, a, b)')).toHaveCount(0);
  await expect(page.locator('[role=gridcell] .invisible-mark')).toHaveCount(1);

  await heading(page, 'amount').click();
  await expect(column(page, 2)).toHaveText(['9', '1e1', '10,5', '']);
  for (const name of ['ArrowUp', 'ArrowRight', 'Enter']) await page.keyboard.press(name);
  await expect(column(page, 1)).toHaveText(['007', '9', '10', '8']);

  await column(page, 3).nth(1).click();
  await button(page, 'Next part').click();
  await expect(page.getByRole('region', { name: 'Cell' })).toContainText('long end');
  await page.keyboard.press('Control+c');
  await expectClipboard(page, NOTE);
  await expectAccessible(page);

  await page.keyboard.press('Control+f');
  await page.keyboard.type('ALERT');
  await expect(page.getByText('2 of 4 rows')).toBeVisible();
  await button(page, 'Source').click();
  await expect(line(page, 3)).toHaveText('id;amount;note');
  await button(page, 'Table').click();
  await expect(column(page, 1)).toHaveText(['007', '10']);
  await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
  await page.emulateMedia({ media: 'print' });
  await expect(page.getByRole('table').getByRole('row')).toContainText(['amount', '007', '10']);
  await page.emulateMedia({ media: 'screen' });

  await view(page, `${url}&L4`);
  await expect(page.locator('.row.chosen')).toContainText('007;10,5');
});

test('files that are tall, wide or malformed, in a view-limited paste', async ({
  page,
  createFiles,
}) => {
  const wide = (write) => Array.from({ length: 3000 }, (_, at) => write(at + 1)).join('\t');
  const files = {
    'tall.csv': linesOf(300_000, (n) => `${n},x`),
    'wide.tsv': `${wide((n) => `c${n}`)}\n${wide((n) => n)}\n`,
    'bad.csv': 'a,b\n1,"open\n',
  };
  await page.goto((await createFiles(files, { burn: true })).url);
  await page.getByRole('button', { name: /^Open/ }).click();
  const grid = page.getByRole('grid');
  await expect(page.getByText('300,000 rows, 2 columns')).toBeVisible();
  await grid.evaluate((scroller) => (scroller.scrollTop = scroller.scrollHeight));
  await expect(column(page, 1).filter({ hasText: '300000' })).toBeInViewport({ ratio: 0.9 });
  await expect(heading(page, 'A')).toBeInViewport();
  expect(await page.getByRole('row').count()).toBeLessThan(60);
  await heading(page, 'A').dblclick();
  await expect(column(page, 1).first()).toHaveText('300000');

  await fileList(page).getByText('wide.tsv').click();
  await expect(heading(page, 'c1')).toBeVisible();
  await grid.press('Control+End');
  await expect(page.getByRole('gridcell', { selected: true })).toHaveText('3000');
  await expect(heading(page, 'c3000')).toBeInViewport({ ratio: 0.9 });
  expect(await page.getByRole('gridcell').count()).toBeLessThan(40);
  await page.keyboard.press('/');
  await expect(line(page, 2)).toBeAttached();
  await page.keyboard.press('Escape');

  await fileList(page).getByText('bad.csv').click();
  await expect(page.getByText('Line 2 opens a quote that is never closed.')).toBeVisible();
  await expect(line(page, 2)).toHaveText('1,"open');
});
