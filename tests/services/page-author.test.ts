import { expect, test, vi } from 'vitest';
import { claimPastes } from '@/lib/pastes/owned-pastes';
import { viewOf } from '@/server/pages/load-data';
import { ownerIn } from '../support/owner';
import { inProcessApp } from '../support/services';

const app = inProcessApp();
const owner = ownerIn(app);
const PUBLIC = { visibility: 'public' };

async function authorOn(paste, findUser = app.db.findUser) {
  const db = Object.create(app.db, { findUser: { value: findUser } });
  const view = await viewOf({ ...app.services, db }, await app.row(paste));
  expect(view.preview).toBe('text');
  return view.author;
}

test('an anonymous or unlisted paste has no author, and costs no query', async () => {
  const findUser = vi.fn();
  for (const paste of [await app.create('text', PUBLIC), await owner.paste('text')])
    expect(await authorOn(paste, findUser)).toBeUndefined();
  expect(findUser).not.toHaveBeenCalled();
});

test('a claimed paste names its owner, on a page that is made anew', async () => {
  const { id, username } = owner.caller.user;
  const paste = await app.create('text', PUBLIC);
  const { version } = await app.row(paste);
  await claimPastes(app.services, id, [paste]);
  expect((await app.row(paste)).version).toBeGreaterThan(version);
  expect(await authorOn(paste)).toBe(username);
});

test('the page goes without an owner who cannot be looked up, is banned or is gone', async () => {
  const where = { id: owner.caller.user.id };
  const paste = await owner.paste('text', PUBLIC);
  expect(await authorOn(paste, () => Promise.reject(new Error('down')))).toBeUndefined();
  await app.prisma.user.update({ where, data: { bannedAt: new Date() } });
  expect(await authorOn(paste)).toBeUndefined();
  await app.prisma.user.delete({ where });
  expect(await authorOn(paste)).toBeUndefined();
});
