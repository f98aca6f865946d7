import { randomBytes } from 'node:crypto';
import { expect, test, vi } from 'vitest';
import { openPaste } from '@/lib/pastes/access';
import { contentsOf, fileNamed } from '@/lib/pastes/body/manifest';
import { bodyStart, plainBody } from '@/lib/pastes/body/read';
import { deletePaste } from '@/lib/pastes/delete-paste';
import { sweep } from '@/lib/pastes/sweep';
import { followLink } from '@/lib/pastes/versions/read-versions';
import { DAY } from '@/lib/shared/units/duration';
import { inProcessApp, refusalOf } from '../support/services';

const app = inProcessApp();

const revise = (base, text, { deleteToken } = base) =>
  app.create(text, { revises: base.id }, { deleteToken });

test('a paste has 100 versions at most, and they all expire at once', async () => {
  const first = await app.create('1', { expires: '1h' });
  let newest = first;
  for (let revision = 2; revision <= 100; revision++) {
    app.pass(1000);
    newest = await revise(newest, `${revision}`);
  }
  expect(await refusalOf(() => revise(newest, '101'))).toBe('invalid_request');
  expect(newest.expiresAt).toBe(first.expiresAt);
  app.time = Date.parse(first.expiresAt);
  expect(await refusalOf(() => app.read(newest))).toBe('gone');
  expect(await refusalOf(() => revise(newest, 'late'))).toBe('gone');
});

test('a deleted version’s link and token last as long as the other versions', async () => {
  const first = await app.create('leaked', { expires: 'never' });
  const second = await revise(first, 'clean');
  await deletePaste(app.services, first.id, first.deleteToken, undefined, { only: true });
  async function sweepForLong() {
    await sweep(app.services, { unpaced: true });
    app.pass(100 * DAY);
    await sweep(app.services, { unpaced: true });
  }

  await sweepForLong();
  expect(await app.row(first)).toMatchObject({ bodyKey: null, sha256: null });
  expect((await followLink(app.services, first.id)).id).toBe(second.id);

  await deletePaste(app.services, second.id, first.deleteToken);
  await sweepForLong();
  expect([await app.row(first), await app.row(second)]).toEqual([null, null]);
});

test('readers are not sent to a version that is held for its scan', async () => {
  const first = await app.create('one');
  app.services.screening.scansBehind = true;
  const second = await revise(first, 'two');
  expect((await followLink(app.services, first.id)).id).toBe(first.id);
  expect(await refusalOf(() => revise(first, 'stale'))).toBe('conflict');
  expect(await refusalOf(() => revise(second, 'three'))).toBe('none');
});

test('files are read from a cold store with one fetch, and erased with their names', async () => {
  const sent = [400_000, 0, 30, 5000].map((size, at) => ({
    name: `${at}.txt`,
    bytes: Buffer.from(randomBytes(size / 2).toString('hex')),
  }));
  const created = await app.create('', {}, { sent });
  app.restart();
  const fetches = vi.spyOn(app.blobs, 'get');
  const paste = await openPaste(app.services, created.id, { want: 'raw' });
  for (const [at, file] of contentsOf(paste).entries())
    expect(await bodyStart(app.services, file, 1e6, { uncached: true })).toEqual(sent[at].bytes);
  expect(fetches).toHaveBeenCalledOnce();
  for (const { name, bytes } of sent) {
    const body = await plainBody(app.services, fileNamed(paste, name));
    expect(await new Response(body).text()).toBe(bytes.toString());
  }

  await deletePaste(app.services, created.id, created.deleteToken);
  await sweep(app.services);
  expect(await app.row(created)).toMatchObject({ fileNames: null, manifest: null });
});
