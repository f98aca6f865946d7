// What the editor's tests do, as its users would do it.
import { expect } from './fixtures';

export const textBox = (page) => page.getByRole('textbox', { name: 'Paste text' });
export const saveButton = (page) => page.getByRole('button', { name: 'Save', exact: true });
/** Next has an alert of its own, outside the page's content. */
export const alertOf = (page) => page.locator('main').getByRole('alert');

export async function untilEditing(page) {
  await expect(page.locator('.cm-content')).toBeFocused();
}

export async function openEditor(page, url = '/') {
  await page.goto(url);
  await untilEditing(page);
}

export async function chooseFile(page, name, contents) {
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Open file' }).click();
  await (await chooser).setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(contents) });
}

export async function openFile(page, name, contents) {
  await chooseFile(page, name, contents);
  await expect(page.getByLabel('Title')).toHaveValue(name);
}

export async function setOptions(page, { password, burn, views, encrypt, visibility }) {
  await page.getByRole('button', { name: 'Options' }).click();
  if (visibility) await page.getByLabel(visibility).check();
  if (password) await page.getByLabel('Password').fill(password);
  if (burn !== undefined) await page.getByLabel('Burn after reading').setChecked(burn);
  if (views) await page.getByLabel('View limit').fill(views);
  if (encrypt !== undefined) await page.getByLabel('Encrypt end to end').setChecked(encrypt);
  await page.keyboard.press('Escape');
}

/** Resolves with the id of the paste that the editor goes on to open. */
export async function untilOpened(page) {
  await page.waitForURL(({ pathname }) => /^\/[A-Za-z0-9]{8,}$/.test(pathname));
  return new URL(page.url()).pathname.slice(1);
}

export async function save(page, keys = 'Control+Enter') {
  await page.keyboard.press(keys);
  return untilOpened(page);
}

/** What the share page shows. */
export async function shared(page) {
  const link = await page.getByRole('textbox', { name: 'link', exact: true }).inputValue();
  const deleteToken = await page.getByLabel('delete token', { exact: true }).inputValue();
  return { link, deleteToken, id: new URL(link).pathname.slice(1) };
}

export const apiUrl = (server, path) => `http://127.0.0.1:${server.port}/api/v1/pastes/${path}`;

export async function storedBytes(server, id, headers = {}) {
  const reply = await fetch(apiUrl(server, `${id}/reveal`), { method: 'POST', headers });
  expect(reply.status).toBe(200);
  return Buffer.from(await reply.arrayBuffer());
}

export const storedText = async (...args) => (await storedBytes(...args)).toString();
export const metadata = async (server, id) => (await fetch(apiUrl(server, id))).json();

/** Everything that the site has put in the browser's storage, as one string. */
export function browserStorage(page) {
  return page.evaluate(async () => {
    const result = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open('pastewell'));
    const drafts = await result(database.transaction('drafts').objectStore('drafts').getAll());
    database.close();
    return JSON.stringify([drafts, { ...localStorage }, { ...sessionStorage }]);
  });
}
