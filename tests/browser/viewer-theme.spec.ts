import { expect, expectAccessible, test } from './fixtures';
import { line, view } from './viewer-page';

const PAGE = { light: 'rgb(253, 253, 252)', dark: 'rgb(19, 21, 23)' };

const themeSwitch = (page) => page.getByRole('combobox', { name: 'Theme' });

async function expectTheme(page, theme) {
  await expect(page.locator('body')).toHaveCSS('background-color', PAGE[theme]);
  await expect(page.locator('html')).toHaveCSS('color-scheme', theme);
}

test('a chosen theme overrules the system’s, in code too, and other tabs follow', async ({
  page,
  context,
  createPaste,
}) => {
  await view(page, (await createPaste('return "a"\n', { syntax: 'python' })).url);
  const colours = () =>
    Promise.all(
      [line(page, 1).locator('.t-string'), page.locator('.gutter')].map((part) =>
        part.evaluate((element) => getComputedStyle(element).color),
      ),
    );
  const light = await colours();
  await page.emulateMedia({ colorScheme: 'dark' });
  const dark = await colours();
  expect(dark.filter((colour) => light.includes(colour))).toEqual([]);
  await themeSwitch(page).selectOption('light');
  await expectTheme(page, 'light');
  expect(await colours()).toEqual(light);

  const other = await context.newPage();
  await other.goto('/docs');
  await expect(themeSwitch(other)).toHaveValue('light');
  await page.emulateMedia({ colorScheme: 'light' });
  await themeSwitch(other).selectOption('dark');
  await expect(themeSwitch(page)).toHaveValue('dark');
  await expectTheme(page, 'dark');
  expect(await colours()).toEqual(dark);
  await expectAccessible(page);

  await themeSwitch(page).selectOption('system');
  await expectTheme(other, 'light');
});

test('every kind of page has the chosen theme before any script file loads', async ({
  page,
  createPaste,
}) => {
  // Next draws this one in the browser.
  await page.addInitScript(() => localStorage.setItem('pastewell:theme', 'dark'));
  await page.goto('/u/nobody-at-all');
  await expectTheme(page, 'dark');

  const { url } = await createPaste('text');
  await page.route('**/*.js', (route) => route.fulfill({ contentType: 'text/javascript' }));
  for (const path of ['/', url, '/Missing1', '/signin']) {
    await page.goto(path);
    await expectTheme(page, 'dark');
  }
});
