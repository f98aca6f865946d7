import { untilIdle } from './idle-page.mjs';

const untilRead = (page) =>
  page.waitForFunction(
    () =>
      document.querySelector('footer select') && document.querySelector('main[aria-busy=false]'),
  );

/** The viewer's toolbar may be painted a frame before its text, so its first line is timed apart. */
function timeFirstLine() {
  if (document.contentType !== 'text/html') return;
  new PerformanceObserver((list) => {
    window.firstLineAt ??= list.getEntries()[0].startTime;
  }).observe({ type: 'element' });
  const mark = () => {
    const line = document.querySelector('.row code');
    if (line) line.setAttribute('elementtiming', 'text');
    else requestAnimationFrame(mark);
  };
  requestAnimationFrame(mark);
}

/** Both are the time at which a frame was presented. A plain text page has nothing else to paint. */
const textPaintedAt = () =>
  document.contentType === 'text/plain'
    ? performance.getEntriesByName('first-contentful-paint')[0]?.startTime
    : window.firstLineAt;

/** From the start of the navigation to the first paint that has some of the paste in it. */
export async function firstText(page, url) {
  await page.addInitScript(timeFirstLine);
  await page.goto(url, { waitUntil: 'load' });
  for (let looks = 0; looks < 100; looks++) {
    const paintedAt = await page.evaluate(textPaintedAt);
    if (paintedAt) return paintedAt;
    await page.waitForTimeout(50);
  }
  throw new Error(`No text was painted at ${url}`);
}

/** The same in a tab that shows another site, which costs any page a new process in the browser. */
export async function firstTextFromElsewhere(page, url) {
  await page.goto(`http://elsewhere.test:${new URL(url).port}/icon.svg`);
  await untilIdle();
  return firstText(page, url);
}

/** As sent, for every script that the page itself runs. Workers load theirs apart. */
export async function scriptBytes(page, url) {
  await page.goto(url);
  await untilRead(page);
  return page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .filter(({ name }) => new URL(name).pathname.endsWith('.js'))
      .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0),
  );
}

/** Time on the CPU leaves out what a task spent waiting for a core, as it does on a busy machine. */
async function longestTaskOf(page, action) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ['toplevel'] });
  await action();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const mains = traceEvents.filter(({ args }) => args?.name === 'CrRendererMain');
  const tasks = traceEvents.filter(
    ({ dur, pid, tid }) => dur && mains.some((main) => main.pid === pid && main.tid === tid),
  );
  const longest = (field) => tasks.reduce((most, task) => Math.max(most, task[field] ?? 0), 0);
  return { elapsed: longest('dur') / 1000, cpu: longest('tdur') / 1000 };
}

async function scroll(page) {
  await page.mouse.move(600, 400);
  for (let turn = 0; turn < 15; turn++) await page.mouse.wheel(0, 400);
  for (const part of [0.9, 0.3, 0.6, 1, 0]) {
    // A locator would walk the whole page, which in a long document is the longest task of all.
    await page.evaluate((to) => {
      const reader = document.querySelector('.reader');
      reader.scrollTop = reader.scrollHeight * to;
    }, part);
    await page.waitForTimeout(150);
  }
}

async function find(page) {
  await page.keyboard.press('Control+f');
  await page.keyboard.type('200', { delay: 80 });
  await page.waitForSelector('[role=search][aria-busy=false]');
  await page.waitForSelector('mark.current');
  await page.keyboard.press('Shift+Enter');
  await page.click('[title="Only matching lines"]');
  await page.waitForTimeout(200);
}

async function longestInEach(page, steps) {
  const longest = {};
  for (const [name, step] of Object.entries(steps)) {
    const { elapsed, cpu } = await longestTaskOf(page, step);
    Object.assign(longest, { [name]: elapsed, [`${name} CPU`]: cpu });
  }
  return longest;
}

export function longestTasks(page, url) {
  return longestInEach(page, {
    load: () => page.goto(url).then(() => untilRead(page)),
    scroll: () => scroll(page),
    find: () => find(page),
  });
}

async function stepAndFold(page, keys) {
  for (const key of keys) await page.keyboard.press(key, { delay: 60 });
  await page.waitForTimeout(200);
}

async function filterWithContext(page) {
  await find(page);
  await page.selectOption('[aria-label="Lines of context"]', '3');
  await page.waitForSelector('[role=search][aria-busy=false]', { timeout: 60_000 });
  await page.locator('.reader').focus();
  await stepAndFold(page, ['j', 'k', 'Escape']);
}

/** `opened` is no task: it is the time until the first error is on the screen. */
export async function longestLogTasks(page, url) {
  let opened;
  const longest = await longestInEach(page, {
    async load() {
      await page.goto(url);
      await page.waitForFunction(() => {
        const { top } = document.querySelector('.row.error.reached')?.getBoundingClientRect() ?? {};
        return top > 0 && top < innerHeight;
      });
      opened = await page.evaluate(() => performance.now());
    },
    step: () => stepAndFold(page, 'jjjkkkkk'),
    fold: () => stepAndFold(page, 'ZzjZz'),
    filter: () => filterWithContext(page),
  });
  return { ...longest, opened };
}

/** `shown` is no task: it is the longest time from an append's start until its line is in the page. */
export async function longestLiveTasks(page, start) {
  const { url, append, end } = await start();
  let [shown, count] = [0, 0];
  async function grow() {
    for (let turn = 0; turn < 6; turn++) {
      const [startedAt, word] = [performance.now(), `appended-${++count}`];
      await append(`status=200 ${word}\n`);
      await page.locator('.row', { hasText: word }).waitFor({ state: 'attached', timeout: 60_000 });
      shown = Math.max(shown, performance.now() - startedAt);
    }
  }
  const longest = await longestInEach(page, {
    load: () => page.goto(url).then(() => untilRead(page)),
    grow,
    async filter() {
      await find(page);
      await page.locator('.reader').press('End');
      await grow();
    },
  });
  await end();
  return { ...longest, shown };
}

/** `answer` is no task: it is the time until the first changes are shown, or it has given up. */
export async function longestCompareTasks(page, url) {
  let answer;
  const longest = await longestInEach(page, {
    async load() {
      await page.goto(url);
      await page.waitForSelector('main[aria-busy=false] .compare-batch', { timeout: 60_000 });
      answer = await page.evaluate(() => performance.now());
    },
    scroll: () => scroll(page),
    layout: () => page.click('[title="Side by side"]').then(() => page.waitForTimeout(500)),
  });
  return { ...longest, answer };
}

export function longestNotebookTasks(page, url) {
  return longestInEach(page, {
    load: () =>
      page
        .goto(url)
        .then(() => page.waitForFunction(() => document.querySelector('.reader[aria-busy=false]'))),
    scroll: () => scroll(page),
  });
}

/** `sorted` is no task: it is the longest time from a click on a column until its rows are in order. */
export async function longestTableTasks(page, url) {
  let sorted = 0;
  const untilArranged = () =>
    page.waitForSelector('[role=grid][aria-busy=false] [role=gridcell]', { timeout: 60_000 });
  const longest = await longestInEach(page, {
    load: () => page.goto(url).then(untilArranged),
    async scroll() {
      await scroll(page);
      for (let turn = 0; turn < 10; turn++) await page.mouse.wheel(900, 0);
      await stepAndFold(page, ['Control+End', 'PageUp', 'Control+Home', 'Escape']);
    },
    async sort() {
      for (const column of [1, 1, 0]) {
        const startedAt = performance.now();
        await page.locator('[aria-sort]').nth(column).click();
        await untilArranged();
        sorted = Math.max(sorted, performance.now() - startedAt);
      }
    },
    async filter() {
      await page.locator('[aria-label="Filter rows"]').pressSequentially('200', { delay: 80 });
      await untilArranged();
    },
  });
  return { ...longest, sorted };
}
