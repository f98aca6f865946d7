import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { describe, expect, test, vi } from 'vitest';
import { readArchive } from '@/lib/backup/archive-reader';
import { backUp } from '@/lib/backup/back-up';
import { restore } from '@/lib/backup/restore';
import { undoExpiriesStep } from '@/lib/backup/undo-expiries';
import { EVENT_JOBS } from '@/lib/jobs/catalog';
import { OutboxRelay } from '@/lib/jobs/outbox-relay';
import { claimPastes } from '@/lib/pastes/owned-pastes';
import { createRequest, findLink } from '@/lib/pastes/requests/links';
import { keepIndex } from '@/lib/pastes/search/backfill';
import { searchOwnPastes } from '@/lib/pastes/search/search-pastes';
import { entryParts } from '@/lib/pastes/search/terms';
import { sweep } from '@/lib/pastes/sweep';
import { listQuerySchema } from '@/lib/shared/api/account-schemas';
import { newRequestSchema } from '@/lib/shared/api/requests';
import { encryptPaste } from '@/lib/shared/encryption/encryption';
import { DAY, HOUR, SECOND } from '@/lib/shared/units/duration';
import { KIB } from '@/lib/shared/units/size';
import { answer } from '../support/accounts';
import { callsOn } from '../support/calls';
import { bodyFiles, remove } from '../support/data-dir';
import { ownerIn } from '../support/owner';
import { ADMIN_TOKEN } from '../support/server';
import { gate, inProcessApp, refusalOf } from '../support/services';

const app = inProcessApp({ ADMIN_TOKEN });
const calls = callsOn(app);
const owner = ownerIn(app);

const TOPIC = 'paste.searchable';
const entries = () => app.prisma.searchEntry.count();
const idsOf = (pastes) => pastes.map(({ id }) => id);
const search = (q, more) =>
  searchOwnPastes(app.services, owner.caller, listQuerySchema.parse({ q, ...more }));
const found = async (q, more) => idsOf((await search(q, more)).items);
const setSearch = (search) => app.restart({ config: { ...app.foundations.config, search } });
const manyWords = (count) => Array.from({ length: count }, (_, at) => `w${at}`).join(' ');

async function index() {
  const relay = new OutboxRelay(app.services, { [TOPIC]: EVENT_JOBS[TOPIC] });
  while (await relay.startDue().finally(() => relay.idle()));
}

async function indexed(text, options, more) {
  app.pass(SECOND);
  const paste = await app.create(text, options, { caller: owner.caller, ...more });
  await index();
  return paste;
}

describe('a search finds', () => {
  test('all the words, in the text or the title, newest first, with the line', async () => {
    const sql = await indexed('-- q\r\nFROM Shop.Order_Items', { visibility: 'private' });
    const titled = await indexed('nothing', { title: 'Orders: order 7', visibility: 'members' });
    await indexed('reorder items');

    const { items } = await search('ORDER');
    expect(items).toMatchObject([
      { id: titled.id, excerpt: 'Orders: order 7' },
      { id: sql.id, excerpt: 'FROM Shop.Order_Items', excerptLine: 2 },
    ]);
    expect(items[0].excerptLine).toBeUndefined();
    expect(await found('shop.order_items')).toEqual([sql.id]);
    expect(await found('order nothing')).toEqual([titled.id]);
    expect(await found('order', { visibility: 'private' })).toEqual([sql.id]);
    expect(await found('order', { title: 'RS: o' })).toEqual([titled.id]);
    expect(await found('order', { syntax: 'rust' })).toEqual([]);
    expect(await found("!shop:* & ('order' <-> \\")).toEqual([sql.id]);
  });

  test('files by name and by text, within 256 KiB for all together', async () => {
    const sent = Object.entries({
      'src/main.py': Buffer.from('\ufeffone\nОшибка', 'utf16le'),
      'long.log': Buffer.from(`${'.\n'.repeat(127 * KIB)}inside${'.\n'.repeat(KIB)}beyond`),
      'last.txt': Buffer.from('beyond'),
    }).map(([name, bytes]) => ({ name, bytes }));
    await indexed('', {}, { sent });
    const first = async (q) => (await search(q)).items[0];

    expect(await first('ошибка')).toMatchObject({ excerptFile: 'src/main.py', excerptLine: 2 });
    expect(await first('inside')).toMatchObject({ excerptLine: 127 * KIB + 1 });
    expect(await first('last')).toMatchObject({ excerpt: 'last.txt', excerptFile: 'last.txt' });
    expect(await found('beyond')).toEqual([]);
  });

  test('words in different parts of a large entry, and a very long one', async () => {
    const long = 'x'.repeat(150);
    const paste = await indexed(`${manyWords(2500)} ${long} ${'y'.repeat(5000)} zebra`);
    await indexed(manyWords(1500));
    expect(await entries()).toBe(5);
    expect(await found(`w0 w2499 zebra ${long}`)).toEqual([paste.id]);
    expect(await found(`w0 ${long}x`)).toEqual([]);
  });

  test('an upload once complete, a live paste once sealed, and a paste once claimed', async () => {
    const upload = await owner.upload(Buffer.from('an uploaded needle'));
    app.pass(SECOND);
    const live = await answer(calls.send('POST', '/api/v1/streams'), 201);
    const post = (rest, body) =>
      calls.send('POST', `/api/v1/streams/${live.id}${rest}`, {
        body,
        headers: { 'X-Delete-Token': live.deleteToken },
      });
    await answer(post('?offset=0', 'a live needle'));
    app.pass(SECOND);
    const anonymous = await app.create('a claimed needle');
    await claimPastes(app.services, owner.caller.user.id, [live, anonymous]);
    await index();
    expect(await found('needle')).toEqual(idsOf([anonymous, upload]));
    await answer(post('/end'));
    await index();
    expect(await found('needle')).toEqual(idsOf([anonymous, live, upload]));
  });

  test('only the newest version', async () => {
    const first = await indexed('draft needle');
    const second = await indexed('final needle', { revises: first.id });
    expect([await found('needle'), await found('draft')]).toEqual([[second.id], []]);
  });

  test('a received paste, but not while it is held', async () => {
    const asked = newRequestSchema.parse({ title: 'Your log' });
    const { id: request } = await createRequest(app.services, owner.caller.user, asked);
    const { id } = await app.create('needle', {}, { link: await findLink(app.services, request) });
    const own = await indexed('needle');
    await app.prisma.paste.updateMany({ data: { held: true } });
    expect(await found('needle')).toEqual([own.id]);
    await app.db.releaseHold(id, new Date(app.time));
    for (const named of [request, 'any'])
      expect(await found('needle', { request: named })).toEqual([id]);
  });

  test('a paste whose body is lost, by its title', async () => {
    await indexed('needle', { title: 'Notes' });
    bodyFiles(app.dataDir).forEach((file) => remove(file));
    app.restart();
    expect((await search('needle')).items).toMatchObject([{ excerpt: 'Notes' }]);
  });
});

describe('a search never finds', () => {
  test('another’s paste, even if the index offers it', async () => {
    const other = await calls.newAccount();
    const theirs = await calls.create('needle', 'visibility=public', other);
    const own = await indexed('needle');
    const row = await app.row(theirs);
    const [{ terms }] = entryParts(owner.caller.user.id, row, new Set(['NEEDLE']));
    await app.db.insertEntryPart({ id: row.id, at: row.createdAt }, 1, terms);
    await app.prisma.paste.updateMany({
      data: { createdAt: row.createdAt },
      where: { id: own.id },
    });
    await app.db.insertEntryPart({ id: own.id, at: row.createdAt }, 1, terms);

    expect(await found('needle')).toEqual([own.id]);
    const { items } = await answer(calls.api('GET', 'pastes?q=needle', undefined, other));
    expect(idsOf(items)).toEqual([theirs.id]);
  });

  test('a guarded or an anonymous paste, which gets no event and no entry', async () => {
    const title = 'needle';
    const { envelope } = await encryptPaste({ bytes: Buffer.from('needle'), title, syntax: null });
    await app.create('needle', { title }, { caller: owner.caller, password: 'a password' });
    await owner.paste('needle', { title, maxViews: '3' });
    await owner.paste(envelope, { encrypted: 'true' });
    await app.create('needle', { expires: '1h' });
    expect(await app.prisma.outboxEvent.count({ where: { topic: TOPIC } })).toBe(0);
    await keepIndex(app.services);
    expect([await entries(), await found('needle')]).toEqual([0, []]);
  });

  test('an ended paste, until that is undone, and its entry goes with its body', async () => {
    const expired = await indexed('needle', { expires: '1h' });
    const [deleted, early] = [await indexed('needle'), await indexed('needle')];
    app.pass(SECOND);
    const late = await owner.paste('needle');
    await owner.remove(deleted);
    for (const paste of [early, late]) await calls.takeDown(paste);
    await index();
    app.time = Date.parse(expired.expiresAt);
    expect(await found('needle')).toEqual([]);

    for (const paste of [early, late]) await calls.rule(paste, 'restore');
    await undoExpiriesStep(app.services, { byMs: HOUR, after: null, dryRun: false });
    await index();
    expect(await found('needle')).toEqual(idsOf([late, early, expired]));
    await sweep(app.services);
    expect(await entries()).toBe(3);
    app.pass(400 * DAY);
    await sweep(app.services);
    expect(await entries()).toBe(0);
  });

  test('a paste that is erased while its job runs', async () => {
    const paste = await owner.paste(manyWords(1500));
    const [between, swept] = [gate(), gate()];
    const { insertEntryPart } = app.db;
    vi.spyOn(app.db, 'insertEntryPart')
      .mockImplementationOnce(insertEntryPart)
      .mockImplementationOnce(async (...given) => {
        between.open();
        await swept.opened;
        return insertEntryPart(...given);
      });
    const indexing = index();
    await between.opened;
    await owner.remove(paste);
    await sweep(app.services);
    swept.open();
    await indexing;
    expect(await entries()).toBe(0);
  });
});

test('erasing an anonymous paste asks nothing of the index', async () => {
  await app.create('text', { expires: '1h' });
  const deleting = vi.spyOn(app.db, 'deleteEntries');
  app.pass(30 * DAY);
  expect(await sweep(app.services)).toMatchObject({ erased: 1 });
  expect(deleting).not.toHaveBeenCalled();
});

test.each([
  ['only punctuation', '&| !', {}],
  ['too many words', manyWords(33), {}],
  ['unfinished uploads', 'needle', { unfinished: 'true' }],
  ['ended pastes', 'needle', { ended: 'true' }],
])('a search for %s is refused', async (_name, q, more) => {
  expect(await refusalOf(() => search(q, more))).toBe('invalid_request');
});

describe('old pastes', () => {
  test('are indexed in runs that take up where the last stopped', async () => {
    const pastes = await Promise.all(Array.from({ length: 52 }, (_, at) => owner.paste(`n${at}`)));
    vi.spyOn(app.services.load, 'sheds').mockReturnValueOnce(false).mockReturnValueOnce(true);
    expect(await keepIndex(app.services)).toEqual({ indexed: 50, failed: 0, unfinished: true });
    expect((await search('n7')).indexing).toBe(true);
    expect(await keepIndex(app.services)).toEqual({ indexed: 2, failed: 0, unfinished: false });
    const page = await search('n7');
    expect([idsOf(page.items), page.indexing]).toEqual([[pastes[7].id], undefined]);
  });

  test('are not held up by one that cannot be read, which is tried again', async () => {
    await Promise.all([owner.paste('needle'), owner.paste('needle')]);
    await app.prisma.outboxEvent.deleteMany();
    app.restart();
    vi.spyOn(app.services.blobs, 'get').mockRejectedValueOnce(new Error('A fault'));
    expect(await keepIndex(app.services)).toEqual({ indexed: 1, failed: 1, unfinished: false });
    await index();
    expect(await found('needle')).toHaveLength(2);
  });

  test('lose their entries with SEARCH=off, and are found again when it is on', async () => {
    await indexed('needle');
    await keepIndex(app.services);
    setSearch(false);
    await indexed('needle');
    await expect(search('needle')).rejects.toThrow(/turned off/);
    setSearch(true);
    expect(await keepIndex(app.services)).toMatchObject({ indexed: 1 });

    setSearch(false);
    expect(await keepIndex(app.services)).toEqual({ removed: 2, unfinished: false });
    expect(await entries()).toBe(0);
    setSearch(true);
    await keepIndex(app.services);
    expect(await found('needle')).toHaveLength(2);
  });

  test('are indexed again after a restore into a site that had none to index', async () => {
    const paste = await indexed('needle');
    const archive = await buffer(backUp(app.services));
    await app.pglite.exec('TRUNCATE pastes, users, outbox, search_entries CASCADE');
    bodyFiles(app.dataDir).forEach((file) => remove(file));
    await keepIndex(app.services);
    const checked = await readArchive(Readable.from([archive]));
    await restore(app.services, Readable.from([archive]), checked);

    expect(await search('needle')).toMatchObject({ items: [], indexing: true });
    await keepIndex(app.services);
    expect(await found('needle')).toEqual([paste.id]);
  });
});
