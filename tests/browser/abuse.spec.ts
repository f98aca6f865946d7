import { randomText } from '../support/scan-samples';
import { CREATES_A_DAY, dialog, news, TERMS, test } from './abuse-site';
import { button, field, fill, rows } from './account-page';
import {
  alertOf,
  chooseFile,
  metadata,
  openEditor,
  openFile,
  save,
  saveButton,
  setOptions,
  shared,
  storedBytes,
  storedText,
  textBox,
  untilOpened,
} from './editor-page';
import { expect, expectAccessible } from './fixtures';
import { line } from './viewer-page';

const TOKEN = `ghp_${randomText(36)}`;
const LEAKY = `# deploy\nTOKEN=${TOKEN}\n`;

async function wayOut(page, label) {
  await saveButton(page).click();
  await button(dialog(page), label).click();
}

test('credentials are pointed at before anything is sent, and can be redacted', async ({
  page,
  server,
}) => {
  const sent = [];
  page.on('request', (request) => request.method() === 'POST' && sent.push(request.url()));
  await openEditor(page);
  await expect(page.getByRole('link', { name: 'Terms' })).toHaveAttribute('href', TERMS);
  const many = LEAKY.repeat(101).replaceAll('\n', '\r\n');
  await openFile(page, 'deploy.env', many);
  await saveButton(page).click();
  await expect(dialog(page)).toContainText('100 or more credentials');
  await expect(rows(page, 'Credentials').first()).toHaveText('Line 2: GitHub tokenTOKEN=ghp_••••');
  await expectAccessible(page);
  await button(page, 'Line 4').click();
  await expect.poll(() => page.evaluate(() => `${getSelection()}`)).toBe(TOKEN);

  await wayOut(page, 'Redact');
  await page.keyboard.press('Control+z');
  await expect(textBox(page)).toContainText(TOKEN);
  await wayOut(page, 'Redact');
  await expect(news(page, 'Redacted')).toBeVisible();
  expect(sent).toEqual([]);
  expect(await storedText(server, await save(page))).toBe(many.replaceAll(TOKEN, '[REDACTED]'));
});

test('personal data is masked on request, after a preview, and Undo restores every file', async ({
  page,
}) => {
  await openEditor(page);
  await page.keyboard.insertText(`pwd=${randomText(16)}\n`);
  await saveButton(page).click();
  await expect(dialog(page)).toContainText(/may contain a credential.*but may be harmless/);
  await button(page, 'Line 1').click();
  await page.keyboard.press('Control+a');
  await page.keyboard.insertText(`${LEAKY}from 10.0.0.1 as sam@example.org`);
  await button(page, 'Add file').click();
  await textBox(page).fill('10.0.0.2 10.0.0.1');
  await button(page, 'Mask').click();
  await expect(rows(page, 'Changes')).toContainText([
    'TOKEN=ghp_••••[REDACTED]',
    'from 10.0.0.1<ip-1> as sam@example.org<email-1>',
    '10.0.0.2<ip-2> 10.0.0.1<ip-1>',
  ]);
  await expectAccessible(page);
  await page.getByLabel('Email addresses 1').uncheck();
  await button(page, 'Apply').click();
  await expect(textBox(page)).toContainText('[REDACTED]from <ip-1> as sam@example.org');

  await button(page, 'Undo').click();
  await expect(textBox(page)).toContainText(`${TOKEN}from 10.0.0.1`);
  await page.getByRole('button', { name: /^file2/ }).click();
  await expect(textBox(page)).toHaveText('10.0.0.2 10.0.0.1');
});

test('signed out, a credential can be saved for one read, or anyway', async ({
  page,
  server,
  operator,
}) => {
  await openEditor(page);
  await page.keyboard.insertText(LEAKY);
  await setOptions(page, { visibility: 'Public' });
  await wayOut(page, 'Save for one read');
  expect(await metadata(server, (await shared(page)).id)).toMatchObject({
    burn: true,
    visibility: 'unlisted',
  });

  // With no check in the browser, the server's refusal leads to the same question.
  await openEditor(page);
  await page.keyboard.insertText(LEAKY);
  await setOptions(page, { visibility: 'Public' });
  await page.route('**/_next/**', (route) => route.abort());
  await saveButton(page).click();
  await expect(alertOf(page)).toContainText('The check for credentials could not run');
  await page.unrouteAll();
  await button(page, 'Save unchecked').click();
  await expect(rows(page, 'Credentials')).toHaveText('Line 2: GitHub token');
  await button(page, 'Save anyway').click();
  const id = await untilOpened(page);
  expect(await storedText(server, id)).toBe(LEAKY);

  await openEditor(page);
  await page.keyboard.insertText(LEAKY);
  await setOptions(page, { encrypt: true });
  await wayOut(page, 'Save anyway');
  await expect(line(page, 2)).toContainText(TOKEN);
  const encrypted = await untilOpened(page);
  for (const withKey of [false, true]) {
    await button(page, 'More actions').click();
    await button(page, 'Report').click();
    await field(page, 'Reason').selectOption(withKey ? 'secret' : 'other');
    if (withKey) await page.getByLabel('key in the details').check();
    await fill(dialog(page), { 'Details (optional)': 'Line 2' }, 'Send report');
    await button(page, 'Done').click();
  }
  const { reports } = await operator('GET', `/pastes/${encrypted}`);
  expect(reports.map(({ details }) => details)).toEqual([
    `Whole link: ${page.url()}\nLine 2`,
    'Line 2',
  ]);
});

test('an account can make it private, and an uploaded text is checked too', async ({
  page,
  server,
  signInAs,
}) => {
  await signInAs(page, 'user');
  await openEditor(page);
  await page.keyboard.insertText(LEAKY);
  await wayOut(page, 'Save as private');
  const reply = await page.request.get(`/api/v1/pastes/${await untilOpened(page)}`);
  expect(await reply.json()).toMatchObject({ visibility: 'private' });

  await openEditor(page);
  const log = 'started\r\n'.repeat(10_000);
  const logWith = (end) => Buffer.from(`\ufeff${log}${end}`, 'utf16le');
  await chooseFile(page, 'big.log', logWith(TOKEN));
  await expect(page.getByRole('region', { name: 'File to upload' })).toBeVisible();
  await saveButton(page).click();
  await expect(dialog(page)).toContainText('Line 10001: GitHub token');
  await button(page, 'Redact').click();
  expect((await storedBytes(server, await save(page))).equals(logWith('[REDACTED]'))).toBe(true);
});

test('the browser that made a paste sees why it went, and opens the ones held after it', async ({
  page,
  newVisitor,
  operator,
  api,
}) => {
  await openEditor(page);
  await page.keyboard.insertText('first');
  const first = await save(page);
  await operator('POST', `/pastes/${first}/takedown`, { reason: 'Advertising' });
  await page.reload();
  await expect(news(page, 'You made it')).toContainText('Advertising');
  await expect(page.getByText('To appeal, contact')).toBeVisible();
  await expectAccessible(page);

  await openEditor(page);
  await page.keyboard.insertText('read me once');
  await setOptions(page, { burn: true });
  await saveButton(page).click();
  const { link, id, deleteToken } = await shared(page);
  const stranger = await newVisitor();
  expect((await stranger.goto(link)).status()).toBe(409);
  await expect(stranger.getByRole('heading', { name: 'Waiting for a safety check' })).toBeVisible();

  await page.goto(link);
  await expect(page.getByRole('note')).toContainText('Only you can open this paste');
  await expectAccessible(page);
  expect((await api('GET', `/pastes/${id}`, null, { 'X-Delete-Token': deleteToken })).status).toBe(
    200,
  );
  await button(page, 'Open and erase').click();
  await expect(line(page, 1)).toHaveText('read me once');
});

test('the plain form has a way past the warning, and a rate limit loses no text', async ({
  page,
  newVisitor,
  extraHTTPHeaders,
  server,
  api,
}) => {
  const plain = await newVisitor({ javaScriptEnabled: false, extraHTTPHeaders });
  await plain.goto('/');
  await textBox(plain).fill(LEAKY);
  await setOptions(plain, { visibility: 'Public' });
  await saveButton(plain).click();
  await expect(alertOf(plain)).toContainText('GitHub token on line 2');
  await plain.getByLabel('Publish it all the same').check();
  await saveButton(plain).click();
  expect(await storedText(server, (await shared(plain)).id)).toBe(LEAKY);

  for (let n = 0; n < CREATES_A_DAY; n++) await api('POST', '/pastes', 'x', extraHTTPHeaders);
  await Promise.all([plain.goto('/'), openEditor(page)]);
  for (const each of [plain, page]) {
    await textBox(each).fill('one too many');
    await saveButton(each).click();
    await expect(alertOf(each)).toContainText(/pastes too quickly. Try again in \d/);
  }
  await expect(textBox(plain)).toHaveValue('one too many');
  await expect(textBox(page)).toHaveText('one too many');
});
