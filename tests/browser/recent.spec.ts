import { button, callApi, HOSTILE, rows } from './account-page';
import { expect, expectAccessible, test } from './fixtures';
import { view } from './viewer-page';

/** As the editor does after a save. */
async function remember(page, pastes) {
  await page.goto('/recent');
  await page.evaluate((all) => {
    const now = Date.now();
    all.forEach((paste, at) => {
      const kept = { title: null, ...paste, createdAt: new Date(now - at).toISOString() };
      localStorage.setItem(`pastewell:paste:${paste.id}`, JSON.stringify(kept));
    });
  }, pastes);
  await page.reload();
}

const read = (server, { id }) => callApi(server, 'POST', `/pastes/${id}/reveal`);
const heading = (page, name) => page.getByRole('heading', { name, exact: true });

test('says which burn pastes were read, also when one is deleted too late', async ({
  page,
  server,
  createPaste,
}) => {
  const burn = async (title) => ({
    ...(await createPaste('secret', { burn: true })),
    title,
    burn: true,
  });
  const [early, late] = [await burn('early'), await burn('late')];
  await read(server, early);
  await remember(page, [early, late]);
  await expect(rows(page)).toHaveText([/Already read/, /1 view left/]);
  await expectAccessible(page);

  await read(server, late);
  await page.getByRole('button', { name: /^Delete / }).click();
  await button(page, 'Delete for good').click();
  await expect(page.getByText('It had already been read')).toBeFocused();
  await expect(rows(page)).toHaveText([/Already read.*Read once/, /Already read.*Read once/]);
  await button(page, 'Remove early').click();
  await button(page, 'Remove late').click();
  await expect(page.getByText('Nothing yet')).toBeVisible();
});

test('shows the views of a paste after the last, after expiry, and when it is deleted', async ({
  page,
  server,
  createPaste,
}) => {
  const limited = async (maxViews, reads, options) => {
    const paste = await createPaste('secret', { maxViews, ...options });
    for (let view = 0; view < reads; view++) await read(server, paste);
    return { ...paste, burn: true, maxViews };
  };
  const expired = await limited(2, 0, { expires: '1s' });
  const pastes = [await limited(3, 1), await limited(2, 2), expired];
  await expect
    .poll(async () => (await callApi(server, 'GET', `/pastes/${expired.id}`)).status)
    .toBe(410);
  await remember(page, pastes);
  await expect(rows(page)).toContainText([
    '2 of 3 views left',
    'All 2 views used',
    'Expired unread',
  ]);
  await page.getByText('Read 2 times').click();
  await expect(rows(page, 'When it was read')).toHaveCount(2);

  await read(server, pastes[0]);
  await page.getByRole('button', { name: /^Delete / }).click();
  await button(page, 'Delete for good').click();
  await expect(page.getByText('Before that, it was read 2 times.')).toBeFocused();
});

test('on a site for members, a signed-out maker can still delete', async ({
  page,
  server,
  createPaste,
}) => {
  const paste = { ...(await createPaste('text')), title: 'mine' };
  const refusal = { status: 401, json: { code: 'unauthenticated', detail: 'Sign in.' } };
  await page.route(`**/api/v1/pastes/${paste.id}*`, (route) =>
    route.request().method() === 'GET' ? route.fulfill(refusal) : route.continue(),
  );
  await remember(page, [paste]);
  await expect(page.getByText('Only members can read pastes on this site.')).toBeVisible();
  await expect(rows(page)).toHaveText([/^mine.*Expires/]);
  await button(page, 'Delete mine').click();
  await button(page, 'Delete for good').click();
  await expect(page.getByText('Deleted mine.')).toBeFocused();
  expect((await callApi(server, 'GET', `/pastes/${paste.id}`)).status).toBe(410);
});

test('a paste that is deleted in the list is not shown from the cache', async ({
  page,
  createPaste,
}) => {
  const paste = await createPaste(`${HOSTILE}\nsecond line`);
  await page.goto(paste.url);
  await remember(page, [paste]);
  await expect(rows(page)).toContainText(['second line']);
  await button(page, `Delete ${HOSTILE}`).click();
  await button(page, 'Delete for good').click();
  await expect(page.getByText('Nothing yet')).toBeVisible();
  await page.goto(paste.url);
  await expect(heading(page, 'Deleted')).toBeVisible();
});

test('drops what was deleted elsewhere, and keeps what it cannot check', async ({
  page,
  createPaste,
}) => {
  const pastes = await Promise.all(Array.from({ length: 28 }, (_, at) => createPaste(`n${at}`)));
  const headers = { 'X-Delete-Token': pastes[1].deleteToken };
  await page.request.delete(`/api/v1/pastes/${pastes[1].id}`, { headers });
  await page.route(`**/pastes/${pastes[0].id}?*`, (route) => route.abort());
  await remember(page, pastes);
  await expect(rows(page).first()).toContainText('Could not be checked');
  await button(page, 'Show more').click();
  const rest = pastes.map((_, at) => `n${at}`).slice(2);
  await expect(rows(page).getByRole('link')).toHaveText([/^Untitled/, ...rest]);
});

test('a delete link works in another browser, once asked to', async ({
  page,
  server,
  createPaste,
  newVisitor,
}) => {
  const paste = await createPaste('to be deleted');
  await remember(page, [paste]);
  await view(page, paste.url);
  await button(page, 'Share').click();
  const link = await page.getByRole('textbox', { name: 'delete link' }).inputValue();

  const other = await newVisitor({ viewport: { width: 320, height: 640 } });
  await other.goto(link.slice(0, link.indexOf('#')));
  await expect(heading(other, 'This delete link is incomplete')).toBeVisible();
  await other.goto(link.slice(0, -1));
  await button(other, 'Delete this paste').click();
  await button(other, 'Delete for good').click();
  await expect(other.getByText('That is not the delete token or link')).toBeVisible();

  await other.goto(link);
  await expect(other.getByRole('link', { name: 'to be deleted' })).toBeVisible();
  await expectAccessible(other);
  expect((await callApi(server, 'GET', `/pastes/${paste.id}`)).status).toBe(200);
  await button(other, 'Delete this paste').click();
  await button(other, 'Delete for good').click();
  await expect(heading(other, 'Deleted')).toBeVisible();
  await other.reload();
  await expect(other.getByText('It had already been deleted.')).toBeVisible();
});
