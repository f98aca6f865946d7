import {
  alertOf,
  apiUrl,
  metadata,
  saveButton,
  setOptions,
  shared,
  storedText,
  textBox,
} from './editor-page';
import { expect, expectAccessible, test } from './fixtures';

const idInSharePage = async (reply) => /value="http[^"]*\/(\w{16})"/.exec(await reply.text())[1];

test.describe('without JavaScript', () => {
  test.use({ javaScriptEnabled: false });

  test('typed text is stored with LF, and the token stays out of addresses and logs', async ({
    page,
    server,
    newVisitor,
  }) => {
    const typed = '\n#!/bin/sh\n  echo "a=1&b+c%20 日本😀 </textarea>"\n\n';
    await page.goto('/');
    await textBox(page).fill(typed);
    await page.getByLabel('Title').fill('hi.sh');
    await page.getByLabel('Expiry').selectOption('never');
    await saveButton(page).click();

    const { id, deleteToken } = await shared(page);
    expect(await storedText(server, id)).toBe(typed);
    expect(await metadata(server, id)).toMatchObject({ syntax: 'shellscript', expiresAt: null });
    for (const secret of [id, deleteToken])
      expect(page.url() + server.output()).not.toContain(secret);
    await page.reload();
    expect((await shared(page)).id).toBe(id);

    const stranger = await newVisitor();
    await stranger.goto(page.url());
    await expect(stranger.getByText('in the browser that saved it')).toBeVisible();
    const headers = { 'X-Delete-Token': deleteToken };
    expect((await fetch(apiUrl(server, id), { method: 'DELETE', headers })).status).toBe(204);
  });

  test('a refusal keeps the text and options, and asks for the password again', async ({
    page,
    server,
  }) => {
    const typed = '\n</textarea><script>alert(1)</script> &amp;\n';
    await page.goto('/');
    await textBox(page).fill(typed);
    await page.getByLabel('Title').fill('"><b>\ttab');
    await setOptions(page, { password: ' sesame ', burn: true, views: '2' });
    await expect(page.getByLabel('Encrypt end to end')).toBeDisabled();
    await saveButton(page).click();

    await expect(alertOf(page)).toContainText('expected one line');
    await expect(textBox(page)).toHaveValue(typed);
    await expect(page.getByLabel('Title')).toHaveValue('"><b>\ttab');
    await expect(page.getByLabel('Password')).toHaveAttribute('required');
    expect(await page.content()).not.toContain('sesame');
    await page.getByLabel('Title').fill('better');
    await page.getByLabel('Password').fill(' sesame ');
    await saveButton(page).click();

    const { id } = await shared(page);
    expect(await metadata(server, id)).toMatchObject({ maxViews: 2, passwordProtected: true });
    await expect(page.getByText('It can be read 2 times')).toBeVisible();
    expect(await storedText(server, id, { 'X-Paste-Password': 'sesame' })).toBe(typed);
  });
});

test('a form sent before the scripts arrive is still remembered', async ({ page }) => {
  await page.route('**/_next/**/*.js', (route) => route.abort());
  await page.goto('/');
  await textBox(page).fill('hasty');
  await page.getByLabel('Title').fill('in a\thurry');
  await saveButton(page).click();
  await expect(alertOf(page)).toBeVisible();
  await expectAccessible(page);

  await page.unrouteAll();
  await page.getByLabel('Title').fill('in a hurry');
  await saveButton(page).click();
  await page.getByRole('link', { name: 'Recent pastes' }).click();
  await expect(page.getByRole('link', { name: 'in a hurry' })).toBeVisible();
});

test('a form sent twice makes one paste, and a changed one makes another', async ({
  request,
  server,
}) => {
  const idOf = async (text) => {
    const form = { text, formKey: 'the-same-page-each-time' };
    const reply = await request.post('/new', { form, headers: { Origin: server.siteUrl } });
    return idInSharePage(reply);
  };
  const first = await idOf('once');
  expect(await idOf('once')).toBe(first);
  expect(await idOf('twice')).not.toBe(first);
});

test('a form from another site is refused, and not echoed', async ({ request, server }) => {
  for (const headers of [
    { Origin: 'http://elsewhere.test' },
    { Origin: 'null' },
    { Origin: server.siteUrl, 'Sec-Fetch-Site': 'same-site' },
    { Referer: 'http://elsewhere.test/' },
    {},
  ]) {
    const reply = await request.post('/new', { form: { text: 'planted' }, headers });
    expect(reply.status()).toBe(403);
    expect(await reply.text()).not.toContain('planted');
  }
});

test('a form larger than what Next buffers arrives whole', async ({ request, server }) => {
  const text = '日本語の行\r\n'.repeat(20_000);
  const reply = await request.post('/new', {
    form: { text },
    headers: { Referer: `${server.siteUrl}/` },
  });
  const id = await idInSharePage(reply);
  expect(await storedText(server, id)).toBe(text.replaceAll('\r\n', '\n'));
});
