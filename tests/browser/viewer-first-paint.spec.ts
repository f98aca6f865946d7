// What a cached page does before its style sheets and scripts have come.
import { expect, test } from './fixtures';
import { button, CLIPBOARD, expectClipboard, line, linesOf, untilRead, view } from './viewer-page';

const [ASSETS, SHEETS, SCRIPTS] = ['**/_next/**', '**/*.css', '**/*.js'];

test('puts no script ahead of the text, and loads none that only a sealed paste needs', async ({
  page,
  createPaste,
}) => {
  const markup = '<script src="/x.js" async=""></script> <link rel="preload" as="script"> $& $1';
  const paste = await createPaste(`${markup}\n${linesOf(150)}`, { syntax: 'text' });
  const html = await (await page.request.get(paste.url)).text();
  expect(html.match(/<script src=[^>]*>/g).filter((tag) => !/nomodule/i.test(tag))).toEqual([]);

  const scripts = [];
  page.on('response', (reply) => reply.url().endsWith('.js') && scripts.push(reply.text()));
  await view(page, paste.url);
  await expect(line(page, 1)).toHaveText(markup);
  await expect(line(page, 151)).toContainText('request 150 served');
  const code = (await Promise.all(scripts)).join('\n');
  expect(code.includes('Go to line')).toBe(true);
  expect(code.includes('Open and erase')).toBe(false);
});

const TEXTS = {
  log: linesOf(300),
  ansi: linesOf(60, (n) => `\x1b[3${n % 8};1mstep\x1b[0m \x1b[4${n % 8}m${n}\x1b[0m \0`),
  diff: '--- a/x\n+++ b/x\n@@ -1,2 +1,2 @@\n same\n-old word\n+new word\n',
  markdown: `# Title\n\n${'A long paragraph. '.repeat(40)}\n`,
};

for (const [syntax, text] of Object.entries(TEXTS)) {
  test(`${syntax} looks the same before its style sheets as with them`, async ({
    newVisitor,
    createPaste,
  }) => {
    const { url } = await createPaste(text, { syntax, title: 'A title' });
    const screen =
      syntax === 'log' || syntax === 'diff'
        ? {}
        : { colorScheme: 'dark', viewport: { width: 390, height: 700 } };
    const page = await newVisitor(screen);
    const sheets = [];
    await page.route(ASSETS, (route) => route.abort());
    await page.route(SCRIPTS, (route) => route.fulfill({ contentType: 'text/javascript' }));
    await page.route(SHEETS, (route) => sheets.push(route));
    // A document shows its source only to a link to a line.
    await page.goto(url + (syntax === 'markdown' ? '#L1' : ''), { waitUntil: 'domcontentloaded' });
    await expect(page.locator('link[rel=stylesheet]')).toHaveCount(2);
    await expect(page.locator('.row').last()).toBeVisible();
    const before = await page.screenshot();

    await expect.poll(() => sheets.length).toBe(2);
    await Promise.all(sheets.map((route) => route.continue()));
    await expect(page.locator('head script[src]:not([nomodule])').first()).toBeAttached();
    expect((await page.screenshot()).equals(before)).toBe(true);
  });
}

test('lays out only a screenful for its first paint', async ({ page, createPaste }) => {
  await page.addInitScript(() =>
    addEventListener('DOMContentLoaded', () => {
      const rows = [...document.querySelectorAll('.row')].filter((row) => row.checkVisibility());
      window.firstLayout = {
        rows: rows.length,
        bottom: rows.at(-1).getBoundingClientRect().bottom,
      };
    }),
  );
  await view(page, (await createPaste(linesOf(200))).url);
  const { rows, bottom } = await page.evaluate(() => window.firstLayout);
  expect(rows).toBeLessThan(50);
  expect(bottom).toBeGreaterThan(page.viewportSize().height);
  await expect(line(page, 200)).toBeVisible();
});

for (const fragment of ['#L150', '#L150-L160', '#:~:text=request%20150%20served']) {
  test(`${fragment} is followed with nothing but the HTML`, async ({ page, createPaste }) => {
    await page.route(ASSETS, (route) => route.abort());
    await page.goto((await createPaste(linesOf(1000))).url + fragment);
    await expect(line(page, 150)).toBeInViewport();
  });
}

test('a link to a piece of text stays there once the scripts run', async ({
  page,
  createPaste,
}) => {
  await view(page, `${(await createPaste(linesOf(3000))).url}#:~:text=request%20150%20served`);
  await expect(line(page, 150)).toBeInViewport();
});

test('scripts that fail leave the page as it is without JavaScript', async ({
  page,
  createPaste,
}) => {
  const { url, rawUrl } = await createPaste(linesOf(1000));
  await page.route(SCRIPTS, (route) => route.abort());
  await page.goto(url);
  await expect(page.getByRole('link', { name: 'Read all of it' })).toHaveAttribute('href', rawUrl);
  await expect(button(page, 'Copy')).toBeHidden();
  await expect(page.getByText('Loading…')).toBeHidden();
});

test('a style sheet that fails is asked for again', async ({ page, createPaste }) => {
  await page.route(SHEETS, (route) => route.abort(), { times: 2 });
  await view(page, (await createPaste(linesOf(1000))).url);
  await expect(page.getByRole('combobox', { name: 'Language' })).toHaveCSS('opacity', '0');
  await expect(page.locator('.edge').first()).toHaveCSS('position', 'fixed');
});

test('runs its scripts after its style sheets and font, and fetches each once', async ({
  page,
  createPaste,
}) => {
  // However slow the machine, the page must not give up on its sheets.
  await page.addInitScript(() => {
    const wait = setTimeout;
    window.setTimeout = (action, ms) => (ms >= 10_000 ? 0 : wait(action, ms));
  });
  const asked = [];
  // The worker that looks for errors imports the bundler's runtime for itself, as `other`.
  page.on('request', (request) => request.resourceType() !== 'other' && asked.push(request.url()));
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(SHEETS, (route) => released.then(() => route.continue()));
  await page.goto((await createPaste(linesOf(10), { syntax: 'text' })).url, {
    waitUntil: 'domcontentloaded',
  });
  await expect.poll(() => asked.filter((url) => url.endsWith('.css'))).toHaveLength(2);
  await expect.poll(() => asked.filter((url) => url.endsWith('.woff2'))).toHaveLength(1);
  await expect(page.locator('script[src]:not([nomodule])')).toHaveCount(0);

  release();
  await untilRead(page);
  expect(asked.filter((url) => /turbopack-(?!worker)/.test(url))).toHaveLength(1);
  expect(asked).toEqual([...new Set(asked)]);
});

test('starts in a tab that paints no frame, as one in the background', async ({
  page,
  createPaste,
}) => {
  const paste = await createPaste(linesOf(1000));
  await page.addInitScript(() => {
    window.requestAnimationFrame = () => 0;
    PerformanceObserver.prototype.observe = () => {};
  });
  await page.goto(paste.url);
  await expect(page.getByText('1,000 lines')).toBeAttached();
});

test('copies the true text when something has rewritten the rows', async ({
  browser,
  createPaste,
}) => {
  const { url } = await createPaste('ask ann@example.test\n', { syntax: 'text' });
  // Not watched for errors, since React rightly reports that the HTML is not what it rendered.
  const page = await (await browser.newContext(CLIPBOARD)).newPage();
  await page.addInitScript(() =>
    addEventListener('DOMContentLoaded', () => {
      document.querySelector('#L1 code').textContent = 'ask [email hidden]';
    }),
  );
  await view(page, url);
  await button(page, 'Copy').click();
  await expectClipboard(page, 'ask ann@example.test\n');
  await page.context().close();
});
