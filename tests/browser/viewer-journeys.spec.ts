// From the editor to the viewer, and back again.
import fs from 'node:fs';
import { openEditor, openFile, save, setOptions, shared, untilEditing } from './editor-page';
import { expect, expectAccessible, test } from './fixtures';
import { button, CLIPBOARD, holdRaw, line, linesOf, untilRead, view } from './viewer-page';

test.use(CLIPBOARD);

async function rawBytes(server, id) {
  return Buffer.from(await (await fetch(`${server.contentUrl}/raw/${id}`)).arrayBuffer());
}

test('a source file is pasted, read by someone else, and deleted', async ({ page, newVisitor }) => {
  const source = fs.readFileSync('lib/pastes/body/read.ts', 'utf8');
  await openEditor(page);
  await page.evaluate((text) => navigator.clipboard.writeText(text), source);
  await page.keyboard.press('ControlOrMeta+v');
  await save(page);
  const strip = page.getByRole('region', { name: 'Your new paste' });
  await expect(strip).toContainText('Saved, and link copied');
  await expectAccessible(page);

  const reader = await newVisitor();
  await view(reader, await strip.getByRole('textbox').inputValue());
  await expect(reader.locator('.t-keyword').first()).toHaveText('import');
  await expect(button(reader, 'Delete')).toBeHidden();
  const raw = await fetch(await reader.getByRole('link', { name: 'Raw' }).getAttribute('href'));
  expect(Buffer.from(await raw.arrayBuffer())).toEqual(Buffer.from(source));

  await button(page, 'QR code and delete link').click();
  await expect(page.getByRole('textbox', { name: 'delete link' })).toHaveValue(/#.{16}/);
  await page.keyboard.press('Escape');
  await button(page, 'Delete').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByRole('heading', { name: 'Deleted' })).toBeVisible();
  expect((await reader.reload()).status()).toBe(410);
});

test('an encrypted paste burns only for the right key and password', async ({
  page,
  newVisitor,
  server,
}) => {
  const reader = await newVisitor();
  const sent = [];
  for (const each of [page, reader]) each.on('request', (request) => sent.push(request));

  await openEditor(page);
  await openFile(page, 'launch-plan.py', 'def launch():\n    return "at dawn"\n');
  await setOptions(page, { password: 'open sesame', burn: true, encrypt: true });
  await page.keyboard.press('Control+Enter');
  const { link } = await shared(page);
  const [url, key] = link.split('#key=');

  await reader.goto(url);
  await expect(reader.getByRole('heading', { name: 'This link is missing its key' })).toBeVisible();
  await expectAccessible(reader);
  await reader.goto(`${url}#key=${'A'.repeat(key.length)}`);
  await expect(reader.getByRole('heading', { name: 'This link has the wrong key' })).toBeVisible();
  expect(sent.filter((request) => request.url().includes('/reveal'))).toEqual([]);

  await reader.goto(link);
  await reader.getByLabel('Password').fill('a guess');
  await button(reader, 'Open and erase').click();
  await expect(reader.getByText('That password is wrong.')).toBeVisible();
  await reader.getByLabel('Password').fill('open sesame');
  await button(reader, 'Open and erase').click();
  await expect(reader.getByRole('heading', { name: 'launch-plan.py' })).toBeVisible();
  await expect(line(reader, 2).locator('.t-string')).toHaveText('"at dawn"');
  expect((await page.goto(link)).status()).toBe(410);

  for (const request of sent) {
    const said = `${request.url()} ${JSON.stringify(request.headers())} ${request.postDataBuffer()}`;
    for (const secret of [key, 'at dawn', 'launch-plan']) expect(said).not.toContain(secret);
  }
  for (const secret of [key, 'at dawn', 'launch-plan'])
    expect(server.output()).not.toContain(secret);
});

test('a fork saved unchanged is identical', async ({ page, createPaste, server }) => {
  const text = '$ C:\\x \\1 </script><!--\r\nsecond\r\n';
  const original = await createPaste(text);
  await view(page, original.url);
  await page.keyboard.press('f');
  await untilEditing(page);
  await button(page, 'Cancel').click();
  await untilRead(page);

  await button(page, 'Fork').click();
  await untilEditing(page);
  await page.keyboard.press('Control+Enter');
  await page.waitForURL((url) => url.href !== original.url);
  expect(await rawBytes(server, new URL(page.url()).pathname.slice(1))).toEqual(Buffer.from(text));
});

test('a fork waits for the whole of a paste', async ({ page, createPaste, server }) => {
  const text = linesOf(5000);
  const original = await createPaste(text);
  const release = await holdRaw(page);
  await page.goto(original.url);
  await expect(page.getByRole('combobox', { name: 'Language' })).toBeAttached();
  await button(page, 'Fork').click();
  await expect(page.getByText('Opening the editor…')).toBeVisible();
  await expect(page.locator('.cm-content')).toHaveCount(0);

  release();
  await untilEditing(page);
  await page.keyboard.press('Control+Enter');
  await page.waitForURL((url) => url.href !== original.url);
  const forked = await rawBytes(server, new URL(page.url()).pathname.slice(1));
  expect(forked.equals(Buffer.from(text))).toBe(true);
});
