// A site that is closed to anonymous reads.
import { encryptPaste } from '@/lib/shared/encryption/encryption';
import {
  newAccount,
  pasteAs,
  signedInAccount,
  signInByForm,
  testWithServices,
} from './account-page';
import { openEditor } from './editor-page';
import { expect, expectAccessible, filesOf } from './fixtures';
import { button, line, untilRead, view } from './viewer-page';

const test = testWithServices({ ANONYMOUS_READS: 'false', SIGNUP: 'invite', OIDC_SIGNUP: 'true' });

const signIn = (page) => page.getByRole('link', { name: 'Sign in' }).click();

test('a reader signs in and lands on the line, also in a tab that was waiting', async ({
  page,
  newVisitor,
  server,
}) => {
  await signedInAccount(page, server);
  const text = Array.from({ length: 3000 }, (_, at) => `marmalade ${at + 1}`).join('\n');
  const { url } = await pasteAs(page, server, text, { visibility: 'public', title: 'quince' });

  const reader = await newVisitor();
  const waiting = await reader.context().newPage();
  const refusal = await waiting.goto(url);
  expect(refusal.status()).toBe(401);
  expect(await refusal.text()).not.toMatch(/marmalade|quince/);
  await expect(waiting.getByRole('link', { name: 'Sign in' })).toBeVisible();
  await expectAccessible(waiting);

  await reader.goto(`${url}.py#L2500`);
  await signIn(reader);
  await signInByForm(reader, await newAccount(server));
  await expect(line(reader, 2500)).toBeInViewport();
  await expect(reader).toHaveURL(`${url}.py#L2500`);
  await expect(reader.getByText('Public: any account may find it')).toBeVisible();
  await expect(line(waiting, 1)).toHaveText('marmalade 1');

  await button(reader, 'Raw').click();
  await expect(reader).toHaveURL(/\/signed\//);
  await expect(reader.getByText('marmalade 3000')).toBeVisible();

  await untilRead(waiting);
  await waiting.context().clearCookies();
  await button(waiting, 'Raw').click();
  await expect(waiting.getByText('You are no longer signed in.')).toBeVisible();
});

test('a key comes through single sign-on, and reaches no server', async ({
  page,
  newVisitor,
  server,
}) => {
  await signedInAccount(page, server);
  const bytes = new TextEncoder().encode('one\nmarmalade');
  const { key, envelope } = await encryptPaste({
    bytes,
    title: null,
    syntax: null,
    charset: 'utf-8',
  });
  const { url } = await pasteAs(page, server, Buffer.from(envelope), { encrypted: 'true' });

  const [reader, asked] = [await newVisitor(), []];
  reader.on('request', (request) => asked.push(request.url().split('#')[0]));
  server.oidc.willLogIn({ sub: 'reader', preferred_username: 'reader' });
  await reader.goto(`${url}#key=${key}&L2`);
  await signIn(reader);
  await button(reader, 'Continue with Acme ID').click();
  await expect(line(reader, 2)).toHaveText('marmalade');
  await expect(reader).toHaveURL(`${url}#key=${key}&L2`);
  expect(asked.join()).not.toContain(key);
});

test('a member reads several files, a live paste, and a limited one until its last view', async ({
  page,
  server,
}) => {
  await signedInAccount(page, server);
  const data = { files: filesOf({ 'a.txt': 'quince', 'b.txt': 'marmalade' }) };
  const made = await page.request.post('/api/v1/pastes/json', {
    data,
    headers: { Origin: server.siteUrl },
  });
  await view(page, `${(await made.json()).url}#file=b.txt`);
  await expect(line(page, 1)).toHaveText('marmalade');

  const stream = (path, data) =>
    page.request.post(`/api/v1/streams${path}`, { data, headers: { Origin: server.siteUrl } });
  const live = await (await stream('')).json();
  await stream(`/${live.id}?offset=0`, 'quince\n');
  await view(page, live.url);
  await stream(`/${live.id}/end`);
  await button(page, 'Raw').click();
  await expect(page).toHaveURL(/\/signed\//);
  await expect(page.getByText('quince')).toBeVisible();

  const { url } = await pasteAs(page, server, 'marmalade', { maxViews: '2' });
  page.on('dialog', (dialog) => dialog.accept());
  for (const notice of ['You used one view, leaving 1', 'This page is the only copy']) {
    await page.goto(url);
    await expect(
      page.getByRole('heading', { name: 'This paste has a limit of 2 views' }),
    ).toBeVisible();
    await button(page, 'Open').click();
    await expect(line(page, 1)).toHaveText('marmalade');
    await expect(page.getByText(notice)).toBeVisible();
  }
  await page.goto(url);
  await expect(page.getByText('its last view has been used')).toBeVisible();

  await openEditor(page);
  await page.goto('/recent');
  await expect(page.getByRole('link', { name: 'My pastes' })).toBeVisible();
});
