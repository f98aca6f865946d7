import { expect, expectAccessible, test } from './fixtures';
import { button, download, enterPassword, line, linesOf, untilRead, view } from './viewer-page';

async function writing(server, options, headers) {
  async function call(method, path, more) {
    const reply = await fetch(`http://127.0.0.1:${server.port}/api/v1/${path}`, {
      method,
      ...more,
    });
    expect(reply.ok).toBe(true);
    return reply;
  }
  const started = await call('POST', `streams?${new URLSearchParams(options)}`, { headers });
  const { id, url, rawUrl, deleteToken } = await started.json();
  const asMaker = { headers: { 'X-Delete-Token': deleteToken } };
  let written = Buffer.alloc(0);
  return {
    url,
    rawUrl,
    written: () => written,
    async write(body) {
      await call('POST', `streams/${id}?offset=${written.length}`, { ...asMaker, body });
      written = Buffer.concat([written, Buffer.from(body)]);
    },
    end: () => call('POST', `streams/${id}/end`, asMaker),
    remove: () => call('DELETE', `pastes/${id}`, asMaker),
  };
}

const steps = (from, to) => linesOf(to - from + 1, (n) => `step ${from + n - 1}`);

test('the viewer follows a live paste until the reader scrolls away, and reconnects', async ({
  page,
  context,
  server,
}) => {
  const log = await writing(server, { title: 'build' });
  const bar = page.getByRole('status').filter({ hasText: /Live|Reconnecting|Finished/ });
  const followEnd = button(page, 'Follow the end');
  await view(page, log.url);
  await expect(bar).toHaveText('Live. Nothing has been written yet.');

  // A character and a colour code, each in two appends, and then a line that is redrawn.
  await log.write(Buffer.from('a: waiting\ncaf\xc3', 'latin1'));
  await expect(line(page, 1)).toHaveText('a: waiting');
  await log.write(Buffer.from('\xa9 \x1b[3', 'latin1'));
  await expect(line(page, 2)).toContainText('café');
  await log.write('2mok\x1b[0m\n\x1b[2A\x1b[2Ka: done\n\n');
  await expect(line(page, 1)).toHaveText('a: done');
  await expect(line(page, 2).locator('.ink')).toHaveText('ok');

  await log.write(steps(3, 900));
  await expect(line(page, 900)).toBeInViewport();
  await log.write('src/a.c:1:1: error: no such type\n');
  await expect(page.getByRole('button', { name: /1 error/ })).toBeVisible();
  await expect(line(page, 901)).toBeInViewport();
  await expect(followEnd).toBeHidden();

  await page.keyboard.press('/');
  await page.keyboard.type('step 42');
  await expect(page.getByRole('search')).toContainText('of 11');
  await expect(followEnd).toBeVisible();
  const current = page.locator('mark.current');
  const { y } = await current.boundingBox();
  await log.write(steps(902, 4200));
  await expect(page.getByRole('search')).toContainText('of 12');
  expect(await current.boundingBox()).toMatchObject({ y });
  await expectAccessible(page);
  await followEnd.click();
  await expect(line(page, 4200)).toBeInViewport();

  await context.setOffline(true);
  await expect(bar).toContainText('Reconnecting');
  await log.write(steps(4201, 4300));
  await context.setOffline(false);
  await expect(line(page, 4300)).toBeInViewport();
  const soFar = await download(page, () => button(page, 'Download').click());
  expect(soFar.bytes.equals(log.written())).toBe(true);

  await log.write('the end');
  await log.end();
  await expect(bar).toContainText('Finished');
  await expect(line(page, 4301)).toBeInViewport();
  await expect(page.getByRole('link', { name: 'Raw' })).toHaveAttribute('href', log.rawUrl);
});

test('a live paste opens at a linked line behind its password, and goes when it is deleted', async ({
  page,
  server,
}) => {
  const log = await writing(server, {}, { 'X-Paste-Password': 'sesame' });
  await log.write(steps(1, 2000));
  await page.goto(`${log.url}#L700`);
  await enterPassword(page, 'sesame');
  await untilRead(page);
  await expect(line(page, 700)).toBeInViewport();
  await log.write(steps(2001, 2100));
  await expect(page.getByText('2,100 lines')).toBeVisible();
  await expect(line(page, 700)).toBeInViewport();

  await log.remove();
  await expect(page.getByText('This paste was deleted.')).toBeVisible();
  await expect(page.locator('.row')).toHaveCount(0);
});

test('a new encoding keeps the place, and a sealed paste gets the guesses that a reload would', async ({
  page,
  server,
}) => {
  const log = await writing(server, {});
  await log.write(
    Buffer.from(
      linesOf(900, (n) => `12:00:00 INFO caf\xe9 cr\xe8me ${n}`),
      'latin1',
    ),
  );
  await view(page, `${log.url}#L500`);
  await expect(line(page, 500)).toContainText('caf\ufffd');
  await log.end();
  await expect(page.getByLabel('Language')).toHaveValue('log');
  await expect(line(page, 500)).toContainText('café');
  await page.getByLabel('Encoding').selectOption('windows-1251');
  await expect(line(page, 500)).toContainText('cafй');
  await expect(line(page, 500)).toBeInViewport();
});
