import { randomBytes } from 'node:crypto';
import { expect, test, vi } from 'vitest';
import { sha256Hex } from '@/lib/infra/crypto/digest';
import { openPaste } from '@/lib/pastes/access';
import { contentsOf, fileNamed } from '@/lib/pastes/body/manifest';
import { bodyStart, plainBody } from '@/lib/pastes/body/read';
import { deletePaste } from '@/lib/pastes/delete-paste';
import { sweep } from '@/lib/pastes/sweep';
import { followLink } from '@/lib/pastes/versions/read-versions';
import { DAY } from '@/lib/shared/units/duration';
import { answer } from '../support/accounts';
import { callsOn } from '../support/calls';
import { expectProblem } from '../support/client';
import { ADMIN_TOKEN } from '../support/server';
import { inProcessApp, refusalOf } from '../support/services';

const app = inProcessApp({ ADMIN_TOKEN });
const calls = callsOn(app);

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

test('each version counts toward its owner’s quota, and a ban stops and ends them all', async () => {
  calls.configure({
    ACCOUNT_QUOTA: '2KiB',
    MAX_PASTE_BYTES: '1KiB',
    MAX_ANONYMOUS_BYTES: '1KiB',
    MAX_FILE_BYTES: '1KiB',
  });
  const { username, headers } = await calls.newAccount();
  const text = 'x'.repeat(1000);
  const first = await calls.create(text, '', { headers });
  const second = await revise(first, text);
  expect(await refusalOf(() => revise(second, text))).toBe('quota_exceeded');

  await answer(calls.admin('POST', 'bans', { username, reason: 'Spam' }), 204);
  expect(await refusalOf(() => revise(second, 'by its token'))).toBe('forbidden');
  await answer(calls.admin('POST', 'bans', { username, reason: 'Spam', endPastes: true }), 204);
  expect([await calls.statusOf(first), await calls.statusOf(second)]).toEqual([410, 410]);
});

test('a report of one version lets a moderator see each file of them all', async () => {
  const png = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex');
  const files = [
    { name: 'hidden-name.txt', content: `${'a'.repeat(64 * 1024)}the end` },
    { name: 'empty', content: '' },
    { name: 'shot.png', contentBase64: png.toString('base64') },
  ];
  const body = { files, password: 'open' };
  const first = await answer(calls.api('POST', 'pastes/json', body, await calls.newAccount()), 201);
  const second = await revise(first, 'harmless');
  const look = (fields) => calls.rule(first, 'preview', fields);
  expectProblem(await look({}), 403, 'forbidden');

  await answer(calls.report(second), 202);
  expect(await answer(look({ part: 2 }))).toMatchObject({
    files: files.map(({ name }) => ({ name })),
    sha256: sha256Hex(files[0].content),
    text: 'the end',
  });
  expect(await answer(look({ file: 2 }))).toMatchObject({ text: '', parts: 1 });
  expect(await answer(look({ file: 3 }))).toMatchObject({ text: null, imageType: 'image/png' });
  expect((await calls.rule(first, 'image', { file: 3 })).bytes).toEqual(png);
  expectProblem(await calls.rule(first, 'image'), 400, 'invalid_request');
  expectProblem(await look({ file: 4 }), 400, 'invalid_request');

  const details = (await calls.timeline(first)).map(({ detail }) => detail);
  expect(details).toContain('File 1 of 3. Part 2 of 2');
  for (const path of [
    'queue',
    `pastes/${first.id}/audit`,
    `pastes/${first.id}`,
    `pastes/${first.id}/versions`,
  ]) {
    const reply = await calls.admin('GET', path);
    expect([reply.status, reply.text.includes('hidden-name')]).toEqual([200, false]);
  }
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
  for (const [at, file] of contentsOf(paste).entries()) {
    const bytes = await bodyStart(app.services, file, 1e6, { uncached: true });
    expect(bytes.equals(sent[at].bytes), file.name).toBe(true);
  }
  expect(fetches).toHaveBeenCalledOnce();
  for (const { name, bytes } of sent) {
    const body = await plainBody(app.services, fileNamed(paste, name));
    expect(await new Response(body).text()).toBe(bytes.toString());
  }

  await deletePaste(app.services, created.id, created.deleteToken);
  await sweep(app.services);
  expect(await app.row(created)).toMatchObject({ fileNames: null, manifest: null });
});
