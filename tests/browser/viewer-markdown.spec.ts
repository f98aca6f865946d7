// What GitHub adds to Markdown. The grammar and the limits are tested beside their source.
import { PNG, signUp, upload } from './editor-account';
import { expect, expectAccessible, test } from './fixtures';
import { button, line, view } from './viewer-page';

const fenced = (language, text) => `\`\`\`${language}\n${text}\n\`\`\`\n`;

const isLoaded = (image) => image.complete && image.naturalWidth > 0;

test('a README shows as on GitHub', async ({ page, createPaste, server }) => {
  const { api } = await signUp(page, server);
  const image = await upload(api, PNG);
  const members = await upload(api, PNG, { visibility: 'members' });
  const sealed = await upload(api, PNG, {}, { 'X-Paste-Password': 'a long password' });
  const readme = `---\ntitle: Notes\n---
![raw](${image.rawUrl}) ![page](${image.url}) ![members](${members.url}) ![sealed](${sealed.rawUrl})

> [!WARNING]
> Back up first. :rocket:

It costs $5 and $10, as $\\frac{a}{b}$ says.

$$c^2+d^2+e^2+f^2+g^2=h^2 \\tag{Eq. 3.12}$$

> مرحبا، جرب npm ثم أعد التشغيل!
>
> In English.

- \`npm ci\` ثم أعد التشغيل

${fenced('text', 'مرحبا')}
${fenced('mermaid', 'flowchart LR\n  Write --> Share')}`;
  await view(page, (await createPaste(readme, { syntax: 'md' })).url);

  await expect(page.getByRole('row')).toHaveText('titleNotes');
  await expect(page.locator('.alert')).toHaveText(/^Warning\s*Back up first. 🚀\s*$/);
  await expect(page.getByText('It costs $5 and $10, as')).toBeVisible();
  await expect(page.locator('math mfrac')).toHaveText('ab');
  const top = async (text) =>
    (await page.locator('.katex-html').first().getByText(text, { exact: true }).boundingBox()).y;
  expect(await top('a')).toBeLessThan((await top('b')) - 5);

  for (const name of ['raw', 'page', 'members'])
    await expect.poll(() => page.getByRole('img', { name }).evaluate(isLoaded)).toBe(true);
  await expect(page.getByRole('link', { name: 'Image: sealed' })).toBeVisible();

  await expect(page.locator('blockquote')).toHaveCSS('direction', 'rtl');
  await expect(page.getByText('In English.')).toHaveCSS('direction', 'ltr');
  await expect(page.getByRole('article').getByRole('listitem')).toHaveCSS('direction', 'rtl');
  await expect(page.locator('pre code')).toHaveCSS('direction', 'ltr');

  await page.setViewportSize({ width: 360, height: 640 });
  const end = await page.locator('.displayed .base').last().boundingBox();
  expect((await page.locator('.tag').boundingBox()).x).toBeGreaterThan(end.x + end.width - 1);

  const diagram = page.getByRole('img', { name: /^Diagram: flowchart LR/ });
  await expect.poll(() => diagram.evaluate(isLoaded)).toBe(true);
  const light = await diagram.getAttribute('src');
  expect(decodeURIComponent(light)).toContain('>Share<');
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await diagram.getAttribute('src')).not.toBe(light);
  await page.emulateMedia({ media: 'print' });
  expect(await diagram.getAttribute('src')).toBe(light);
});

test('hostile diagrams, maths and front matter stay inert', async ({
  page,
  createPaste,
  server,
}) => {
  const bait = `${server.siteUrl}/robots.txt?bait`;
  const config = {
    securityLevel: 'loose',
    imageLabels: true,
    fontFamily: `x;background:url(${bait})`,
    themeCSS: `@import url(${bait}); * { background: url(${bait}) }`,
  };
  const hostile = [
    `---\nx: <img src="${bait}" onerror="window.ran = true">\n---`,
    `$\\href{${bait}}{x}$ $\\includegraphics{${bait}}$ $\\text{<img src=x>}$`,
    '$\\raisebox{20em}{\\raisebox{20em}{\\rlap{\\kern-40em\\rule{99em}{99em}}}}$',
    fenced(
      'mermaid',
      `%%{init: ${JSON.stringify(config)}}%%
      flowchart LR
        A["<img src='${bait}' onerror='window.ran = true'><script>window.ran = true</script>"]
        B@{ img: "${bait}" }
        click A "${bait}" _top
        click B call eval("window.ran = true")`,
    ),
    fenced('mermaid', 'flowchart LR\n  A -->'),
    fenced('mermaid', `flowchart LR\n${'  A --> B\n'.repeat(1001)}`),
    ...Array(48).fill(fenced('mermaid', 'pie\n  "a": 1')),
  ].join('\n\n');
  const asked = [];
  page.context().on('request', (request) => asked.push(request.url()));
  const { url } = await createPaste(hostile, { syntax: 'md' });
  await view(page, url);

  const article = page.getByRole('article');
  await expect(article.locator('small')).toHaveText([
    /not allowed/,
    /not allowed/,
    /^This diagram could not be drawn. Error at line \d/,
    /^This diagram could not be drawn. .*edge/i,
    /only its first 50/,
  ]);
  await expect(article.locator('pre').first()).toHaveText('flowchart LR A -->');
  await article.getByRole('img', { name: /click A/ }).click({ force: true });
  await expect(article.locator('a, script, style, iframe, img:not([src^="data:"])')).toHaveCount(0);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  await expect(page).toHaveURL(url);
  await page.getByRole('button', { name: 'More actions' }).click({ trial: true });
  expect(asked.filter((address) => address.endsWith('?bait'))).toEqual([]);
});

test('a Mermaid gone wrong reaches nothing, and is stopped', async ({
  page,
  createPaste,
  server,
}) => {
  // In place of the library, since no diagram is known that takes it over or makes it loop.
  const body = `self.mermaid = { initialize() {}, async render(id, source) {
    while (source.includes('loop'));
    const tries = [() => fetch('${server.siteUrl}/robots.txt', { mode: 'no-cors' }), () => indexedDB.open('a'), () => eval('1')];
    const ends = await Promise.allSettled(tries.map(async (attempt) => attempt()));
    throw new Error([origin, ...ends.map(({ status }) => status)].join(' '));
  } }`;
  await page.route('**/mermaid*.js', (route) => route.fulfill({ body }));
  await page.addInitScript(() => {
    const wait = setTimeout;
    // Only the first diagram's time is cut short.
    let isCut = false;
    window.setTimeout = (action, ms, ...rest) => {
      const cuts = rest[0] === 'It took too long.' && ms === 10_000 && !isCut;
      isCut ||= cuts;
      return wait(action, cuts ? 300 : ms, ...rest);
    };
  });
  const text = fenced('mermaid', 'loop') + fenced('mermaid', 'reach');
  await view(page, (await createPaste(text, { syntax: 'md' })).url);
  await expect(page.locator('small')).toHaveText([
    'This diagram could not be drawn. It took too long.',
    'This diagram could not be drawn. null rejected rejected rejected',
  ]);
  await expect
    .poll(() => page.workers().filter((one) => one.url().startsWith('blob:')))
    .toHaveLength(1);
});

test('a document shows no source first, unless that is all there will be', async ({
  page,
  newVisitor,
  createPaste,
}) => {
  const { url } = await createPaste('# Title\n\n$5 and $10\n', { syntax: 'md' });
  await page.addInitScript(() => {
    // However slow the machine, the page must not give up on its scripts.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync('.lines { animation-play-state: paused !important }');
    document.adoptedStyleSheets = [sheet];
    (function look() {
      const row = document.querySelector('.row');
      window.sawSource ||= Boolean(row?.checkVisibility({ visibilityProperty: true }));
      requestAnimationFrame(look);
    })();
  });
  const scripts = [];
  page.context().on('request', (sent) => sent.url().endsWith('.js') && scripts.push(sent.url()));
  await view(page, url);
  await expect(page.getByRole('heading', { name: 'Title', exact: true })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Rendered text' })).toBeFocused();
  expect(await page.evaluate(() => window.sawSource)).toBe(false);
  const code = (await Promise.all(scripts.map(async (src) => (await fetch(src)).text()))).join(
    '\n',
  );
  const marks = ['nested too deeply', 'KaTeX parse error', 'notices for mermaid', 'YAMLParseError'];
  expect(marks.filter((mark) => code.includes(mark))).toEqual(['nested too deeply']);

  await page.route('**/*.js', (route) => route.fulfill({ contentType: 'text/javascript' }));
  await page.goto(`${url}?pinned#L1-L3`);
  await expect(line(page, 1)).toBeVisible();
  await page.goto(url);
  await expect(line(page, 1)).toBeHidden();
  await page.locator('.lines').evaluate((lines) => lines.getAnimations()[0].finish());
  await expect(line(page, 1)).toBeVisible();
  await page.route('**/*.js', (route) => route.abort());
  await page.goto(url);
  await expect(line(page, 1)).toBeVisible();

  const plain = await newVisitor({ javaScriptEnabled: false });
  await plain.goto(url);
  expect(await line(plain, 1).isVisible()).toBe(true);
});

test('a view-limited document outlasts a dropped network, and its images use no view', async ({
  page,
  context,
  createPaste,
}) => {
  const once = await createPaste('read me once', { burn: 'true' });
  const text = `# Title\n\n![once](${once.url}) $x$\n\n${fenced('mermaid', 'pie\n  "a": 1')}`;
  await page.goto((await createPaste(text, { syntax: 'md', burn: 'true' })).url);
  const reveal = page.getByRole('main').getByRole('button').first();
  await expect(reveal).toBeEnabled();
  let lost = /\.(?:js|css)$/;
  await context.route('**/_next/**', (route) =>
    lost?.test(route.request().url()) ? route.abort() : route.continue(),
  );
  await reveal.click();
  const advice = 'Part of this page did not load. Check your connection and try again.';
  await expect(page.getByText(`Showing the source. ${advice}`)).toBeVisible();
  await expect(line(page, 1)).toHaveText('# Title');

  lost = /mermaid/;
  const refused = page.waitForResponse('**/raw-link');
  await button(page, 'Try again').click();
  await expect(page.locator('small')).toContainText(advice);
  lost = null;
  await button(page, 'Try again').click();
  await expect(page.getByRole('img', { name: /^Diagram: pie/ })).toBeVisible();

  await refused;
  const reply = await page.request.post(`/api/v1/pastes/${once.id}/reveal`);
  expect(await reply.text()).toBe('read me once');
});
