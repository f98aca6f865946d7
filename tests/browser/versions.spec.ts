import { signUp } from './editor-account';
import {
  alertOf,
  apiUrl,
  metadata,
  openEditor,
  save,
  setOptions,
  storedText,
  textBox,
  untilEditing,
} from './editor-page';
import { expect, expectAccessible, test } from './fixtures';
import { button, enterPassword, fromMenu, line, linesOf, untilRead, view } from './viewer-page';

const idOf = (page) => new URL(page.url()).pathname.slice(1);
const changes = (page) => page.getByRole('region', { name: 'Changes' });

async function edit(page, typed) {
  await untilRead(page);
  await button(page, 'Edit').click();
  await untilEditing(page);
  await page.keyboard.type(typed);
}

/** Resolves with the id of the new version. */
async function saveEdit(page, start = () => page.keyboard.press('Control+Enter')) {
  const saved = page.waitForResponse((reply) => reply.status() === 201);
  await start();
  await saved;
  await expect(page.getByRole('region', { name: 'Your new paste' })).toBeVisible();
  return idOf(page);
}

test('an edit keeps the link, and its history can be compared, restored and deleted', async ({
  page,
  server,
  newVisitor,
}) => {
  await openEditor(page);
  await page.keyboard.type('teh fix\n');
  const first = await save(page);
  const reader = await newVisitor();
  await edit(page, 'secret ');
  const second = await saveEdit(page);

  await view(reader, `/${first}`);
  await expect(line(reader, 1)).toHaveText('secret teh fix');
  await expect(reader.getByText('has been edited since your link was made')).toBeVisible();
  await expect(reader).toHaveURL(`/${second}`);
  await expect(button(reader, 'Edit')).toBeHidden();
  await view(reader, `/${first}#L1`);
  await expect(line(reader, 1)).toHaveText('teh fix');
  await expect(reader.getByRole('link', { name: 'Open the newest version' })).toBeVisible();

  await fromMenu(page, 'History');
  await expect(page.getByRole('list', { name: 'Versions' }).getByRole('listitem')).toHaveCount(2);
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Restore version 1' }).click();
  await untilEditing(page);
  await expect(page.getByText('Saving makes this text the newest')).toBeVisible();
  const third = await saveEdit(page);
  expect(await storedText(server, third)).toBe('teh fix\n');

  await view(page, `/${second}?pinned`);
  await button(page, 'Delete').click();
  await expect(page.getByText('All 3 of its versions will be deleted')).toBeVisible();
  await button(page, 'This version only').click();
  await expect(page.getByText('This version is deleted')).toBeVisible();
  await view(await newVisitor(), `/${second}#L1`);

  await page.goto('/recent');
  await expect(page.getByRole('main').getByRole('listitem')).toHaveText([/Version 3/]);
  await page.getByRole('button', { name: /^Delete/ }).click();
  await button(page, 'Delete all 2').click();
  await expect(page.getByRole('main').getByRole('listitem')).toHaveCount(0);
  expect((await fetch(apiUrl(server, first))).status).toBe(410);
});

test('the loser of two edits keeps their text, and an encrypted series keeps its key', async ({
  page,
  context,
  server,
}) => {
  await openEditor(page);
  await page.keyboard.type('text');
  await setOptions(page, { encrypt: true });
  await save(page);
  const link = page.url();
  const other = await context.newPage();
  await other.goto(link);
  await edit(page, 'my ');
  await edit(other, 'their ');
  await saveEdit(other);

  await page.keyboard.press('Control+Enter');
  await expect(alertOf(page)).toContainText('This paste was changed while you were editing');
  await expect(textBox(page)).toHaveText('my text');
  await other.goto(
    await page.getByRole('link', { name: 'See their changes' }).getAttribute('href'),
  );
  await expect(changes(other).locator('ins mark')).toHaveText('their ');
  await saveEdit(page, () => button(page, 'Save mine as the newest').click());
  await view(other, link);
  await expect(line(other, 1)).toHaveText('my text');

  await edit(page, 'all ');
  await button(other, 'Delete').click();
  await button(other, 'Delete all 3').click();
  await expect(other.getByText('The paste is deleted')).toBeVisible();
  await page.keyboard.press('Control+Enter');
  await button(page, 'Continue as a new paste').click();
  await saveEdit(page);
  await expect(line(page, 1)).toHaveText('all my text');
  expect(await metadata(server, idOf(page))).toMatchObject({ revision: 1, encrypted: true });
});

test('an owner retitles a private paste with a password, and compares its versions', async ({
  page,
  server,
}) => {
  const { api } = await signUp(page, server);
  const body = { content: 'marmalade', visibility: 'private', password: 'sesame' };
  const { id, url } = await api('POST', '/pastes/json', body);
  await page.goto(url);
  await enterPassword(page, 'sesame');
  await edit(page, '');
  await page.keyboard.press('Control+Enter');
  await untilRead(page);
  expect(await api('GET', `/pastes/${id}`)).toMatchObject({ versionCount: 1 });

  await edit(page, '');
  await page.getByLabel('Title').fill('Jam');
  await saveEdit(page);
  await page.goto(url);
  await expect(page.getByText('has been edited since')).toBeVisible();
  await enterPassword(page, 'sesame');
  await expect(page.getByRole('heading', { name: 'Jam' })).toBeVisible();
  await button(page, 'See what changed').click();
  await page.getByRole('link', { name: 'Changes in version 2' }).click();
  await enterPassword(page, 'wrong');
  await expect(alertOf(page)).toContainText('That password is wrong');
  await enterPassword(page, 'sesame');
  await expect(page.getByText('The texts are the same. The title changed.')).toBeVisible();
  await page.goto('/dashboard');
  await expect(page.getByRole('main').getByRole('listitem')).toHaveText([/Version 2/]);
});

test('two pastes are compared file by file, and a burn paste is left unopened', async ({
  page,
  server,
  createFiles,
  createPaste,
}) => {
  const log = linesOf(400);
  const options = { visibility: 'public' };
  const before = { 'a.js': 'let  x = 1;\nrun(<b>);\n', 'old.txt': 'bye\n', same: log, z: log };
  const after = { 'a.js': 'let x = 1;\nrun(<i>);\n', same: log, z: log.replaceAll('INFO', 'WARN') };
  const original = await createFiles(before, options);
  const fork = await createFiles(after, { ...options, forkOf: original.id });
  await view(page, fork.url);
  await fromMenu(page, 'Changes from the original');
  await expect(page.getByText('3 of 4 files changed: 402 lines added, 403 removed.')).toBeVisible();
  await button(page, 'Ignore whitespace').click();
  await expect(page.getByText('401 lines added')).toBeVisible();
  await expect(changes(page).locator('ins').first()).toHaveText('run(<i>);');
  await expect(changes(page).locator('ins mark').first()).toHaveText('i');
  await button(page, 'Side by side').click();
  await expectAccessible(page);
  await expect(async () => {
    await changes(page).evaluate((region) => region.scrollTo(0, region.scrollHeight));
    await expect(page.getByText('This file was removed.')).toBeAttached({ timeout: 200 });
  }).toPass({ intervals: [0] });

  const burn = await createPaste('once', { burn: 'true' });
  await view(page, original.url);
  await fromMenu(page, 'Compare with…');
  await page.getByLabel('Its link').fill(burn.url);
  await page.keyboard.press('Enter');
  await expect(alertOf(page)).toContainText('comparing it would use a view');
  expect(await metadata(server, burn.id)).toMatchObject({ burn: true });
});
