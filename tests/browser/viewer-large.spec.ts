import { expect, expectAccessible, test } from './fixtures';
import {
  button,
  CLIPBOARD,
  expectClipboard,
  holdRaw,
  line,
  linesOf,
  logLine,
  untilRead,
  view,
} from './viewer-page';

test.use(CLIPBOARD);

const LOG = linesOf(200_000);

const findBox = (page) => page.getByRole('textbox', { name: 'Find' });
const findStatus = (page) => page.getByRole('search').getByRole('status');

/** Scrolls, and lets the page answer. Returns how far each row that stayed in view has moved. */
function scrollBy(page, pixels) {
  return page.locator('.lines').evaluate(async (scroller, by) => {
    const tops = () =>
      new Map(
        [...scroller.querySelectorAll('.row')].map((row) => [row, row.getBoundingClientRect().top]),
      );
    const before = tops();
    scroller.scrollTop += by;
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const moves = [...tops()].flatMap(([row, top]) =>
      before.has(row) ? before.get(row) - top : [],
    );
    return [...new Set(moves.map(Math.round))];
  }, pixels);
}

test('a link reaches line 150,000, and a selection reaches beyond what is drawn', async ({
  page,
  createPaste,
}) => {
  await view(page, `${(await createPaste(LOG)).url}#L150000`);

  await expect(line(page, 150_000)).toBeInViewport();
  await expect(line(page, 150_000).locator('.t-bad')).toHaveText('ERROR');
  await expect(page.locator('.chosen')).toHaveCount(1);
  await expect(page.getByText('200,000 lines')).toBeVisible();
  expect(await page.locator('.row').count()).toBeLessThan(200);
  // The bar resizes the text as it arrives, which undoes a jump that is made at that moment.
  await expect(page.getByRole('button', { name: '4 errors' })).toBeVisible();

  await page.keyboard.press('End');
  await expect(line(page, 200_000)).toBeInViewport();
  await page.keyboard.press('Home');
  await expect(line(page, 1)).toBeInViewport();

  await line(page, 3).click({ position: { x: 8, y: 10 } });
  await scrollBy(page, 20 * 100_000);
  await line(page, 100_010).click({ modifiers: ['Shift'] });
  await scrollBy(page, 20 * 50_000);
  await expect(line(page, 150_010)).toBeInViewport();
  await page.keyboard.press('ControlOrMeta+c');
  await expectClipboard(page, LOG.split('\n').slice(2, 100_010).join('\n'));

  await page.keyboard.press('ControlOrMeta+a');
  await scrollBy(page, -20 * 70_000);
  await page.keyboard.press('ControlOrMeta+c');
  await expectClipboard(page, LOG);
});

test('a drag that scrolls selects only as far as it got', async ({ page, createPaste }) => {
  await view(page, `${(await createPaste(linesOf(20_000))).url}#L1000`);
  await expect(line(page, 1000)).toBeInViewport();
  await line(page, 1000).hover({ position: { x: 8, y: 10 } });
  await page.mouse.down();
  await page.mouse.move(300, page.viewportSize().height - 10, { steps: 10 });
  await expect(page.locator('#L1000.parked')).toBeAttached();
  await page.mouse.up();
  await page.keyboard.press('ControlOrMeta+c');

  const copied = (await page.evaluate(() => navigator.clipboard.readText())).split('\n');
  expect(copied[0]).toBe(logLine(1000));
  await expect(line(page, 999 + copied.length)).toBeInViewport();
});

test('find covers the whole text, and filters it', async ({ page, createPaste }) => {
  await view(page, (await createPaste(LOG)).url);
  await page.keyboard.press('ControlOrMeta+f');
  await page.keyboard.type('error');
  await expect(findStatus(page)).toHaveText('1 of 4');
  await expect(line(page, 50_000).locator('mark')).toBeInViewport();
  await page.keyboard.press('Shift+Enter');
  await expect(line(page, 200_000).locator('mark.current')).toBeInViewport();

  await button(page, 'Only matching lines').click();
  const errors = [50_000, 100_000, 150_000, 200_000].map(logLine);
  await expect(page.locator('.row')).toHaveText(errors);
  await expectAccessible(page);
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('ControlOrMeta+c');
  await expectClipboard(page, `${errors.join('\n')}\n`);

  await button(page, 'Match case').click();
  await expect(findStatus(page)).toHaveText('No matches');
  await button(page, 'Regular expression').click();
  await findBox(page).fill('(');
  await expect(findStatus(page)).toHaveText('Not a valid regular expression.');
  await findBox(page).fill('request 7777\\d served$');
  await expect(findStatus(page)).toHaveText('1 of 10, in 10 lines');

  await page.keyboard.press('Escape');
  await expect(line(page, 77_770)).toBeInViewport();
  await expect(line(page, 77_780)).toBeInViewport();
});

test('a log opens at its first error, and its filter is kept in the link', async ({
  page,
  createPaste,
}) => {
  const odd = {
    40: '12:00:00 WARN slow',
    1500: '12:00:00 ERROR lost order',
    1501: '\tat shop.Db.save(Db.java:7)',
    2500: '12:00:00 FATAL stopping',
  };
  const { url } = await createPaste(linesOf(3000, (n) => odd[n] ?? logLine(n)));
  const bar = page.getByRole('group', { name: 'Log' });
  await view(page, url);
  await expect(bar).toContainText('Opened at the first error, on line 1,500.');
  await expect(line(page, 1500)).toBeInViewport();
  await expectAccessible(page);

  await page.keyboard.press('j');
  await expect(bar).toContainText('Error 2 of 2, on line 2,500');
  await expect(line(page, 2500)).toBeInViewport();
  await button(page, '1 warning').click();
  await expect(page.locator('#L40.warning')).toBeInViewport();
  await page.getByTitle('Error on line 1,500').click();
  await expect(page.locator('#L1500.error')).toBeInViewport();

  await page.keyboard.press('/');
  await page.keyboard.type('Db.save');
  await button(page, 'Only matching lines').click();
  await expect(page.locator('.row')).toHaveText([odd[1500], odd[1501]]);
  await page.getByLabel('Lines of context').selectOption('1');
  await page.locator('#L1499 .gutter').click();
  await expect(page).toHaveURL(`${url}#filter=Db.save&context=1&L1499`);
  await page.reload();
  await expect(page.locator('.row')).toHaveCount(4);
  await expect(page.locator('.scroll-marks span')).toHaveCount(1);
  await button(page, 'Close find').click();
  await expect(page).toHaveURL(`${url}#L1499`);

  await page.goto(`${url}#filter=${'x'.repeat(201)}`);
  await expect(page.getByRole('note')).toContainText('up to 200 characters');

  await page.goto('about:blank');
  await view(page, `${url}#L10`);
  await expect(button(page, '2 errors')).toBeVisible();
  await page.keyboard.press('j');
  await expect(bar).toContainText('Error 1 of 2');
});

test('groups fold, and hide nothing from a link, find, a copy or a print', async ({
  page,
  createPaste,
}) => {
  const steps = ['Fetch', 'Build', 'Test', 'Upload'];
  const body = (step) =>
    `${step} starts\n${step === 'Test' ? '##[error]it broke' : `${step} ends`}\n`;
  const { url } = await createPaste(
    steps.map((step) => `##[group]${step}\n${body(step)}##[endgroup]\n`).join(''),
  );
  const unfolded = page.locator('.title:has([aria-expanded=true])');
  await view(page, `${url}#L2`);
  await expect(unfolded).toHaveText(['Fetch', 'Test']);

  await button(page, 'Upload, 2 lines').press('Enter');
  await page.getByText('Fetch', { exact: true }).click();
  await expect(unfolded).toHaveText(['Test', 'Upload']);
  await page.keyboard.press('z');
  await expect(page.locator('.row')).toHaveText(steps);
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('ControlOrMeta+c');
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/Fetch ends[^]*Upload ends/);
  await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
  await expect(page.locator('.row')).toHaveCount(12);
  await page.evaluate(() => dispatchEvent(new Event('afterprint')));

  await page.keyboard.press('j');
  await expect(unfolded).toHaveText(['Test']);
  await page.keyboard.press('/');
  await findBox(page).fill('Build ends');
  await expect(unfolded).toHaveText(['Build', 'Test']);
});

test('a pattern that never ends holds up nothing', async ({ page, createPaste }) => {
  await view(page, (await createPaste(`${'a'.repeat(80)}!\n${linesOf(2000)}`)).url);
  await page.keyboard.press('/');
  await button(page, 'Regular expression').click();
  const searching = page.waitForEvent('worker');
  await findBox(page).fill('(a+)+$');
  await searching;

  await scrollBy(page, 20 * 1000);
  await expect(line(page, 1005)).toBeInViewport();
  await findBox(page).fill('request 1999 ');
  await expect(findStatus(page)).toHaveText('1 of 1');
});

test('colouring that never ends gives up, and leaves the text', async ({ page, createPaste }) => {
  await page.clock.install();
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (question) {
      if (question.language) window.colouring = true;
      else postMessage.call(this, question);
    };
  });
  await view(page, (await createPaste(linesOf(2000))).url);
  await page.keyboard.press('/');
  await page.keyboard.type('request 1999 ');
  await expect(line(page, 1999).locator('mark')).toBeInViewport();

  expect(await page.evaluate(() => window.colouring)).toBe(true);
  await page.clock.fastForward('01:00');
  await expect(page.getByRole('note')).toHaveText('Syntax colouring stopped. It took too long.');
  await expect(line(page, 1999)).toHaveText(logLine(1999));
});

test('three million lines scroll smoothly to both ends', async ({ page, createPaste }) => {
  await view(page, `${(await createPaste('x\n'.repeat(3e6), { syntax: 'text' })).url}#L2000000`);
  await expect(line(page, 2_000_000)).toBeInViewport();
  for (const step of [300, 300, 300, -300, -300, -300, -300, -300]) {
    expect(await scrollBy(page, step)).toEqual([step]);
  }

  await scrollBy(page, 1e9);
  await expect(line(page, 3_000_000)).toBeInViewport();
  await scrollBy(page, -1e9);
  await expect(line(page, 1)).toBeInViewport();
});

test('wrapped lines of any height scroll without a jump', async ({ page, createPaste }) => {
  const text = linesOf(5000, (n) => `${n} ${'word '.repeat((n * n) % 170)}`);
  await view(page, `${(await createPaste(text, { syntax: 'text' })).url}#L2500`);
  await expect(button(page, 'Wrap')).toHaveAttribute('aria-pressed', 'true');
  await expect(line(page, 2500)).toBeInViewport();
  for (const step of [...Array(6).fill(-350), ...Array(6).fill(350)]) {
    expect(await scrollBy(page, step)).toEqual([step]);
  }
  await expect(line(page, 2500)).toBeInViewport();

  await page.keyboard.press('w');
  await expect(line(page, 2500)).toBeInViewport();
});

test('one 5 MB line of JSON is formatted, searched and copied', async ({ page, createPaste }) => {
  const json = JSON.stringify(
    Array.from({ length: 160_000 }, (_, id) => ({ id, name: `user ${id}` })),
  );
  await view(page, (await createPaste(json)).url);
  await expect(line(page, 3)).toHaveText('"id": 0,');

  await button(page, 'Source').click();
  await expect(page.getByText('1 line', { exact: true })).toBeVisible();
  await page.keyboard.press('/');
  await page.keyboard.type('user 159999');
  await expect(findStatus(page)).toHaveText('1 of 1');
  await expect(page.locator('mark.current').first()).toBeInViewport();
  await button(page, 'Copy').click();
  await expectClipboard(page, json);
});

test('a comment is still a comment hundreds of lines on', async ({ page, createPaste }) => {
  const text = `/*\n${linesOf(1500, () => 'const inside = 1;')}*/\nconst outside = 1;\n`;
  await view(page, `${(await createPaste(text, { syntax: 'js' })).url}#L1501`);
  await expect(line(page, 1501).locator('.t-comment')).toHaveText('const inside = 1;');
  await expect(line(page, 1503).locator('.t-keyword')).toHaveText('const');
});

test('a copy made while loading is of the whole text', async ({ page, createPaste }) => {
  const text = linesOf(3000);
  const release = await holdRaw(page);
  await page.goto((await createPaste(text)).url);
  await expect(page.getByRole('combobox', { name: 'Language' })).toBeAttached();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('ControlOrMeta+c');
  release();
  await expectClipboard(page, text);
});

test('a failed load says so, and can be tried again', async ({ page, createPaste }) => {
  await page.route('**/raw/*', (route) => route.abort(), { times: 1 });
  await page.goto((await createPaste(linesOf(3000))).url);
  await expect(page.getByText('Only the start of this paste is shown.')).toBeVisible();
  await button(page, 'Try again').click();
  await untilRead(page);
  await expect(page.getByText('3,000 lines')).toBeVisible();
});

test('the line that the reader went to stays in view as the filter goes', async ({
  page,
  createPaste,
}) => {
  const text = linesOf(3000, (n) => (n % 700 === 0 ? `ERROR ${n}` : `fine ${n}`));
  await view(page, (await createPaste(text)).url);
  await page.keyboard.press('/');
  await page.keyboard.type('error');
  await button(page, 'Only matching lines').click();
  await expect(page.locator('.row')).toHaveCount(4);
  await page.locator('#L2800 .gutter').click();
  await button(page, 'Only matching lines').click();
  await expect(line(page, 2799)).toBeInViewport();
  await expect(line(page, 2800)).toBeInViewport();

  await button(page, 'Only matching lines').click();
  await findBox(page).press('Enter');
  await findBox(page).press('Enter');
  await expect(findStatus(page)).toContainText('3 of 4');
  await page.keyboard.press('Escape');
  await expect(line(page, 2101)).toBeInViewport();
  await expect(line(page, 2100)).toBeInViewport();
});

test('a reload and a cancelled fork come back to the same place', async ({ page, createPaste }) => {
  await view(page, `${(await createPaste(linesOf(3000))).url}#L10`);
  await scrollBy(page, 20 * 1000);
  await expect(line(page, 1010)).toBeInViewport();
  await page.waitForFunction(() => history.state.place?.offset > 0);

  await page.reload();
  await untilRead(page);
  await expect(line(page, 1010)).toBeInViewport();
  await page.keyboard.press('f');
  await button(page, 'Cancel').click();
  await expect(line(page, 1010)).toBeInViewport();
});
