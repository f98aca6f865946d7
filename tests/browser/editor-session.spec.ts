// Someone signs in or out while an editor is open, or has left a draft.
import { signIn, signUp } from './editor-account';
import {
  alertOf,
  browserStorage,
  openEditor,
  saveButton,
  setOptions,
  shared,
  textBox,
  untilEditing,
  untilOpened,
} from './editor-page';
import { expect, expectAccessible, test } from './fixtures';
import { button, untilRead, view } from './viewer-page';

async function typeDraft(page, text) {
  await openEditor(page);
  await page.keyboard.type(text);
  await expect(page.getByText('Draft kept')).toBeVisible();
}

/** Ends the session on the server, and leaves its cookie in the browser. */
async function endSession(page, { siteUrl }) {
  const cookies = await page.context().cookies();
  const { csrfToken } = await (await page.request.get('/api/auth/csrf')).json();
  await page.request.post('/api/auth/signout', {
    form: { csrfToken },
    headers: { Origin: siteUrl },
    maxRedirects: 0,
  });
  await page.context().addCookies(cookies);
}

test('signing out erases an account’s drafts, and an open editor does not write its own again', async ({
  page,
  context,
  server,
}) => {
  const { username } = await signUp(page, server);
  const other = await context.newPage();
  await typeDraft(page, 'marmalade');
  await typeDraft(other, 'quince');
  await other.goto('/settings');
  await button(other, 'Sign out').click();
  await untilEditing(other);

  await expect(page.getByText(`no longer signed in as ${username}`)).toBeVisible();
  await page.keyboard.type(' and more');
  await expect(page.getByText('No draft is kept')).toBeVisible();
  await expect.poll(() => browserStorage(other)).not.toMatch(/marmalade|quince/);
  await expect(other.getByRole('meter')).toHaveText(/^0 bytes/);
  await expect(other.getByText('You left a draft')).toBeHidden();

  await signIn(page, server, username);
  await openEditor(other);
  await expect(page.getByText('Draft kept')).toBeVisible();
  await expect(page.getByText('no longer signed in')).toBeHidden();
});

test('the last keystrokes of a session that has expired are not restored', async ({
  page,
  server,
}) => {
  await signUp(page, server);
  await typeDraft(page, 'marma');
  await endSession(page, server);
  await page.keyboard.type('lade');
  await page.reload();
  await untilEditing(page);
  await expect.poll(() => browserStorage(page)).not.toContain('marma');
  await expect(page.getByRole('meter')).toHaveText(/^0 bytes/);
});

test('Back after a sign-out shows neither a new paste’s link nor a fork’s edits', async ({
  page,
  context,
  server,
  createPaste,
}) => {
  const { username } = await signUp(page, server);
  const link = page.getByRole('textbox', { name: 'link', exact: true });
  await typeDraft(page, 'marmalade');
  await setOptions(page, { burn: true });
  await saveButton(page).click();
  await expect(link).toBeVisible();
  const { url } = await createPaste('original');
  await view(page, url);
  await button(page, 'Fork').click();
  await untilEditing(page);
  await page.keyboard.type('quince');
  await expect(page.getByText('Draft kept')).toBeVisible();

  await context.clearCookies();
  await page.reload({ waitUntil: 'commit' });
  await expect(button(page, 'Fork')).toBeVisible();
  await untilRead(page);
  await expect(page).toHaveURL(url);
  await page.evaluate(() => void setTimeout(() => history.go(-2), 100));
  await expect(page.getByRole('heading', { name: 'The link is hidden' })).toBeVisible();
  await expectAccessible(page);

  await signIn(page, server, username);
  await page.reload();
  await expect(link).toBeVisible();
});

test('a save stops when its account has gone or changed, until told whose it is', async ({
  page,
  context,
  server,
}) => {
  const saves = [];
  page.on('request', (request) => request.url().includes('/pastes?') && saves.push(request));
  const first = await signUp(page, server);
  await typeDraft(page, 'marmalade');
  await context.clearCookies();
  await saveButton(page).click();
  await expect(alertOf(page)).toContainText(
    `Not saved. You are no longer signed in as ${first.username}`,
  );
  await expect(page.getByRole('link', { name: 'Sign in in a new tab' })).toBeVisible();
  await expectAccessible(page);

  const second = await signUp(page, server);
  await button(page, 'Try again').click();
  await expect(alertOf(page)).toContainText(
    `signed in as ${second.username}, not ${first.username}`,
  );
  await expect(textBox(page)).toHaveText('marmalade');
  expect(saves).toEqual([]);
  await button(page, `Save as ${second.username}`).click();
  expect(await second.api('GET', `/pastes/${await untilOpened(page)}`)).toMatchObject({
    mine: true,
  });

  await typeDraft(page, 'quince');
  await endSession(page, server);
  await saveButton(page).click();
  await button(page, 'Save without an account').click();
  const id = await untilOpened(page);
  expect(await browserStorage(page)).toContain(`pastewell:paste:${id}`);
});

test('the plain form stops too, and keeps its text', async ({ newVisitor, server }) => {
  const page = await newVisitor({ javaScriptEnabled: false });
  const first = await signUp(page, server);
  await page.goto('/');
  await textBox(page).fill('marmalade');
  await page.context().clearCookies();
  await saveButton(page).click();
  await expect(alertOf(page)).toContainText(`no longer signed in as ${first.username}`);

  const second = await signUp(page, server);
  await saveButton(page).click();
  await expect(button(page, `Save as ${second.username}`)).toBeVisible();
  await endSession(page, server);
  await saveButton(page).click();
  await expect(textBox(page)).toHaveValue('marmalade');
  await button(page, 'Save without an account').click();
  expect((await shared(page)).deleteToken).not.toBe('');
});
