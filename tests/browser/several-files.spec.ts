import fs from 'node:fs';
import path from 'node:path';
import { unzipSync } from 'fflate';
import { randomText } from '../support/scan-samples';
import { PNG, signUp } from './editor-account';
import {
  alertOf,
  metadata,
  openEditor,
  save,
  storedBytes,
  textBox,
  untilEditing,
} from './editor-page';
import { expect, expectAccessible, filesOf, test } from './fixtures';
import {
  button,
  download,
  enterPassword,
  fileList,
  gutter,
  line,
  untilRead,
  view,
} from './viewer-page';

const TOKEN = `ghp_${randomText(36)}`;
const FILES = {
  'src/main.py': 'import os\r\nprint("needle")\r\n',
  'docs/README.md': '# Repro\n\n![the dot](../dot.png) and [the code](/src/main.py), a needle\n',
  'dot.png': PNG,
  '<b>a & b#.txt': 'hay\nneedle\nhay needle\n',
  empty: '',
};

const fileLink = (page, name) => fileList(page).getByRole('link', { name });
const fileButton = (page, name) => fileList(page).getByRole('button', { name });
const textsIn = (zip) =>
  Object.entries(unzipSync(zip)).map(([name, bytes]) => [name, Buffer.from(bytes).toString()]);

test('each file has its own view, link and lines, and find goes through them all', async ({
  page,
  server,
}) => {
  const { api } = await signUp(page, server);
  const paste = await api('POST', '/pastes/json', { files: filesOf(FILES) });
  await view(page, paste.url);
  await expect(page.getByRole('img', { name: 'the dot' })).toHaveJSProperty('naturalWidth', 1);
  await expectAccessible(page);

  await page.getByRole('link', { name: 'the code' }).click();
  await expect(line(page, 2).locator('.t-string')).toHaveText('"needle"');
  await expect(page.getByRole('link', { name: 'Raw' })).toHaveAttribute(
    'href',
    `${paste.rawUrl}/src/main.py`,
  );
  const isCut = (name) => name.scrollWidth > name.clientWidth;
  expect(await fileLink(page, 'main.py').locator('bdi').last().evaluate(isCut)).toBe(false);
  await gutter(page, 2).click();
  await expect(page).toHaveURL(`${paste.url}#file=src/main.py&L2`);
  await fileLink(page, 'dot.png').click();
  await expect(page.getByText('PNG image')).toBeVisible();
  await page.goBack();
  await page.reload();
  await expect(page.locator('.chosen code')).toHaveText('print("needle")');

  await page.keyboard.press('/');
  await page.keyboard.type('needle');
  const summary = page.getByRole('search').locator('output');
  await expect(summary).toHaveText('1 of 1 · 4 in 3 files');
  await page.keyboard.press('Enter');
  await expect(line(page, 3)).toContainText('a needle');
  await expect(page.getByLabel('Find', { exact: true })).toBeFocused();
  await page.keyboard.press('Escape');

  await page.route('**/raw/*/empty', (route) => route.abort(), { times: 1 });
  await fileLink(page, 'empty').click();
  await expect(page.getByText('“empty” could not be opened')).toBeVisible();
  await button(page, 'Try again').click();
  await expect(fileLink(page, 'empty')).toHaveAttribute('aria-current', 'page');
  await fileLink(page, '<b>a & b#.txt').click();
  await expect(line(page, 3)).toHaveText('hay needle');
  await page.goto(`${paste.url}#file=nothing`);
  await expect(page.getByText('no file named “nothing”')).toBeVisible();
});

test('without JavaScript the first file is shown, and the others are links', async ({
  newVisitor,
  createFiles,
}) => {
  const page = await newVisitor({ javaScriptEnabled: false });
  await page.goto((await createFiles({ 'a.txt': 'first', 'b c.txt': 'second' })).url);
  await expect(line(page, 1)).toHaveText('first');
  await fileLink(page, 'b c.txt').click();
  await expect(page.locator('body')).toHaveText('second');
});

test('the files of a burn paste with a password are read once, with no network after', async ({
  page,
  createFiles,
}) => {
  const files = { 'a.txt': 'first', 'b.txt': 'second' };
  const paste = await createFiles(files, { burn: true, password: 'sesame', title: 'Two' });
  await page.goto(paste.url);
  expect(await page.content()).not.toContain('b.txt');
  await enterPassword(page, 'sesame');
  await untilRead(page);
  await page.context().setOffline(true);
  await fileLink(page, 'b.txt').click();
  await expect(line(page, 1)).toHaveText('second');
  const zip = await download(page, () => button(page, 'Download ZIP').click());
  expect([zip.name, textsIn(zip.bytes)]).toEqual(['Two.zip', Object.entries(files)]);
});

test('files are added, named, moved, removed and checked, and last through a reload and a fork', async ({
  page,
  server,
}) => {
  await openEditor(page);
  await expect(fileList(page)).toBeHidden();
  await page.keyboard.type('def main():\n    import os\n');
  await page.getByLabel('Title').fill('main.py');
  const addFile = async (name, text) => {
    await button(page, 'Add file').click();
    await page.keyboard.type(name);
    await page.keyboard.press('Enter');
    await page.keyboard.insertText(text);
  };
  await addFile('MAIN.py', `KEY=${TOKEN}`);
  await expect(page.getByText('Files 1 and 2 have the same name')).toBeVisible();
  await page.getByLabel('File name').fill('conf/.env');
  await button(page, 'Move up').click();
  await page.getByLabel('Title').fill('Repro');
  await button(page, 'Remove file').click();
  await button(page, 'Undo').click();
  await page.getByLabel('Title').fill('');
  await addFile('', 'unnamed');
  await button(page, 'Remove file').click();
  await button(page, 'Undo').click();
  await expectAccessible(page);
  await expect(page.getByText('Draft kept')).toBeVisible();
  await page.reload();
  await expect(fileList(page).getByRole('listitem')).toContainText(['.env', 'main.py', 'file3']);

  await fileButton(page, 'main.py').click();
  await page.keyboard.press('Control+Enter');
  await expect(page.getByRole('button', { name: 'Line 1 of conf/.env' })).toBeVisible();
  await button(page, 'Redact').click();
  await expect(textBox(page)).toHaveText('KEY=[REDACTED]');
  const id = await save(page);
  expect(textsIn(await storedBytes(server, id))).toEqual([
    ['conf/.env', 'KEY=[REDACTED]'],
    ['main.py', 'def main():\n    import os\n'],
    ['file3.txt', 'unnamed'],
  ]);
  const { title, files } = await metadata(server, id);
  expect([title, files[1].syntax]).toEqual([null, 'python']);

  await untilRead(page);
  await button(page, 'Fork').click();
  await untilEditing(page);
  await button(page, 'Remove file').click();
  await fileButton(page, 'file3').click();
  await button(page, 'Remove file').click();
  await expect(fileList(page)).toBeHidden();
  await page.keyboard.press('Control+Enter');
  await page.waitForURL(({ pathname }) => pathname.length > 1 && pathname !== `/${id}`);
  const fork = await metadata(server, new URL(page.url()).pathname.slice(1));
  expect(fork).toMatchObject({ title: 'main.py', syntax: 'python', files: null });
});

test('a folder is added as git would add it, byte for byte', async ({ page, server }) => {
  const folder = test.info().outputPath('project');
  const utf16 = Buffer.from('\ufeffgröße\r\n', 'utf16le');
  const inside = {
    '.gitignore': '\ufeff*.log\r\nbuild/\r\n',
    '.git/config': 'no',
    'build/out.js': 'no',
    'a.log': 'no',
    'logs/.gitignore': '!keep.log',
    'logs/keep.log': utf16,
    'dot.png': PNG,
  };
  for (const [name, contents] of Object.entries(inside)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), contents);
  }
  await openEditor(page);
  const input = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await input.send('Input.dispatchDragEvent', { type, x: 400, y: 300, data });
  await expect(alertOf(page)).toHaveText(
    'Added 3 files. Left out .git/, a.log, build/, as git would. Left out dot.png: sign in to add files that are not text.',
  );

  const id = await save(page);
  const { files } = await metadata(server, id);
  expect(files.map(({ name }) => name)).toEqual(['.gitignore', 'logs/.gitignore', 'logs/keep.log']);
  expect(files[2].charset).toBe('utf-16le');
  expect(Buffer.from(unzipSync(await storedBytes(server, id))['logs/keep.log'])).toEqual(utf16);
});
