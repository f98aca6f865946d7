// WebDriver does not wait for an element as Playwright does, so each step here is tried until it works.
import { By } from 'selenium-webdriver';
import { expect, vi } from 'vitest';

const untilItWorks = (step) => vi.waitFor(step, { timeout: 60_000, interval: 100 });

const named = (name) =>
  `[starts-with(normalize-space(), "${name}") or starts-with(@aria-label, "${name}")]`;

/** These match the start of a name. A string in place of a locator is a CSS selector. */
export const button = (name) => By.xpath(`//button${named(name)}`);
export const link = (name) => By.xpath(`//a${named(name)}`);
export const dialogButton = (name) => By.xpath(`//dialog[@open]//button${named(name)}`);
export const field = (name) =>
  By.xpath(`//input[@aria-label="${name}" or @id=//label${named(name)}/@for]`);

function isOnScreen(element) {
  const { left, top, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(left + 1, top + height / 2));
}

function clearStorage(done) {
  localStorage.clear();
  sessionStorage.clear();
  indexedDB.deleteDatabase('pastewell').onsuccess = () => done();
}

export function pageOf(driver, siteUrl) {
  const all = (locator) =>
    driver.findElements(typeof locator === 'string' ? By.css(locator) : locator);

  async function usable(locator) {
    for (const element of await all(locator)) {
      if ((await element.isDisplayed()) && (await element.isEnabled())) return element;
    }
    throw new Error(`Nothing usable matches ${locator} at ${await driver.getCurrentUrl()}`);
  }

  const on = (locator, act = (element) => element) =>
    untilItWorks(async () => act(await usable(locator)));
  const text = (locator) => usable(locator).then((element) => element.getText());

  const open = (url) => driver.get(new URL(url, siteUrl).href);

  return {
    open,
    /** Leaves the browser as a new visitor's, but for its cache. Another would take seconds to start. */
    async forgetVisitor() {
      await open('/robots.txt');
      await driver.executeAsyncScript(clearStorage);
      await driver.manage().deleteAllCookies();
    },
    expectOnScreen: (locator) =>
      expect.poll(async () => driver.executeScript(isOnScreen, await usable(locator))).toBe(true),
    find: (locator) => on(locator),
    click: (locator) => on(locator, (element) => element.click()),
    type: async (locator, ...keys) => (await on(locator)).sendKeys(...keys),
    property: (locator, name) => on(locator, (element) => element.getProperty(name)),
    /** The input is hidden behind a button, whose file dialog WebDriver cannot reach. */
    chooseFile: async (file) => (await all('input[type=file]'))[0].sendKeys(file),
    expectText: (locator) => expect.poll(() => text(locator)),
    expectCount: (locator) => expect.poll(async () => (await all(locator)).length),
    /** Resolves with the URL. */
    untilAt: (pattern) =>
      untilItWorks(async () => {
        const url = new URL(await driver.getCurrentUrl());
        expect(url.pathname + url.hash).toMatch(pattern);
        return url;
      }),
  };
}
