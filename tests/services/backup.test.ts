import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { describe, expect, test, vi } from 'vitest';
import { ban, endPastesOfBanned, liftAddressBan } from '@/lib/abuse/bans';
import { rescan } from '@/lib/abuse/rescan';
import { restore as undoTakedown } from '@/lib/abuse/rulings';
import { readArchive } from '@/lib/backup/archive-reader';
import { writeArchive } from '@/lib/backup/archive-writer';
import { backUp } from '@/lib/backup/back-up';
import { LAST_BACKUP_MARKER, recordBackup } from '@/lib/backup/last-backup';
import { restore } from '@/lib/backup/restore';
import { undoExpiriesStep } from '@/lib/backup/undo-expiries';
import { upgraded } from '@/lib/backup/upgrades';
import { verifyStep } from '@/lib/backup/verify';
import { FileStore } from '@/lib/infra/blobs/file-store';
import { ARCHIVED_TABLES, TABLES_LEFT_OUT } from '@/lib/backup/archived-tables';
import { pairStores } from '@/lib/infra/blobs/pair-stores';
import { refuseUnfinishedRestore } from '@/lib/infra/data-dir/unfinished-restore';
import { EVENT_JOBS } from '@/lib/jobs/catalog';
import { contentsOf } from '@/lib/pastes/body/manifest';
import { bodyStart } from '@/lib/pastes/body/read';
import { deletePaste } from '@/lib/pastes/delete-paste';
import { sweep } from '@/lib/pastes/sweep';
import { DAY, HOUR, MINUTE } from '@/lib/shared/units/duration';
import { MIB } from '@/lib/shared/units/size';
import { version } from '@/package.json';
import { bodyFiles, remove, root } from '../support/data-dir';
import { inProcessApp, newClient, refusalOf } from '../support/services';

const app = inProcessApp({ MAX_ANONYMOUS_BYTES: '2MiB' });
const TABLES = Object.keys(ARCHIVED_TABLES);

const sql = async (text, values) => (await app.pglite.query(text, values)).rows;
const takeBackup = () => buffer(backUp(app.services));
const check = (archive) => readArchive(Readable.from([archive]));
const restoreFrom = async (archive, options) =>
  restore(app.services, Readable.from([archive]), await check(archive), options);
const create = async (...args) => {
  const receipt = await app.create(...args);
  return { ...receipt, ...(await app.row(receipt)) };
};
const outcome = (paste) => app.reveal(paste).catch((error) => error.facts?.reason ?? 'fault');
const deleteIt = ({ id, deleteToken }) => deletePaste(app.services, id, deleteToken);
const revise = (base, text, more) =>
  create(text, { revises: base.id }, { deleteToken: base.deleteToken, ...more });
const filesSaying = (...texts) =>
  texts.map((text, at) => ({ name: `größe/${at}.txt`, bytes: Buffer.from(text) }));
const largeText = () => randomBytes(1.2 * MIB).toString('base64');
const spoil = (file) => fs.writeFileSync(file, fs.readFileSync(file).fill(7, 12, 16));

async function emptyTarget() {
  await app.pglite.exec(`TRUNCATE ${TABLES} CASCADE`);
  for (const file of bodyFiles(app.dataDir)) fs.rmSync(file);
  app.restart();
}

async function everyRow() {
  const rows = {};
  for (const table of TABLES) rows[table] = await sql(`SELECT * FROM ${table} t ORDER BY t::text`);
  return rows;
}

/** Leaves at least one row in every table that is archived. */
async function fillEveryTable() {
  const title = '日本😀 "quoted" \\ end';
  const paste = await create('a\r\nb', { title, expires: 'never' }, { idempotencyKey: 'a-key' });
  await app.pglite.exec(`
    INSERT INTO users (id, username, role, created_at, charged_bytes)
      VALUES ('u', 'ada', 'admin', now(), 5000000000);
    INSERT INTO identities VALUES ('github', '1', 'u');
    INSERT INTO api_tokens VALUES ('t', 'u', 'laptop', 'hash', true, now());
    INSERT INTO api_tokens VALUES ('c', 'u', 'CI', 'another', false, now(), NULL, NULL, true);
    INSERT INTO reports VALUES ('${paste.id}', 'r', 'f', 'visitor', 'spam', E'two\\nlines', now());
    INSERT INTO audit VALUES ('${paste.id}', 'a', now(), 'takedown', 'ada', NULL, 'a ban');
    INSERT INTO request_links VALUES ('r', 'u', 'A log', E'two\\nlines', 2, 1, NULL, now());
    INSERT INTO markers VALUES ('rescan', '{}');
    INSERT INTO blocked_hashes VALUES ('abc', 'malware');
    INSERT INTO sanctions VALUES ('someone', 'ban', 'spam', 'ada', now(), 'a ban');
    INSERT INTO daily_counts VALUES ('2026-12-25', 'pastes', 3)`);
  app.pass(HOUR);
  return paste;
}

function withReplica() {
  const folder = path.join(app.dataDir, 'second');
  remove(folder);
  const replica = new FileStore(path.join(folder, 'bodies'), 0, app.services.log);
  app.restart({ replicaBlobs: replica });
  return replica.writeInstallationId('the same').then(() => folder);
}

describe('an archive', () => {
  test('takes or leaves out every table by name, and pages each by its primary key', async () => {
    const tables = await sql(
      `SELECT c.relname AS name, array_agg(a.attname::text ORDER BY k.place) AS key
       FROM pg_class c
       LEFT JOIN pg_constraint p ON p.conrelid = c.oid AND p.contype = 'p'
       LEFT JOIN unnest(p.conkey) WITH ORDINALITY k (number, place) ON true
       LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum = k.number
       WHERE c.relnamespace = 'public'::regnamespace AND c.relkind = 'r' GROUP BY 1`,
    );
    const archived = tables.filter(({ name }) => !(name in TABLES_LEFT_OUT));
    expect(
      Object.fromEntries(archived.map(({ name, key }) => [name, key])),
      'Change lib/backup/archived-tables.ts',
    ).toEqual(Object.fromEntries(TABLES.map((name) => [name, ARCHIVED_TABLES[name].key])));
  });

  test('gives back every row and body as it was, over several pages', async () => {
    const paste = await fillEveryTable();
    const text = largeText();
    const large = await create(text);
    await sql(
      `INSERT INTO audit SELECT 's' || n % 7, n, now(), 'x', 'y' FROM generate_series(1, 1100) n`,
    );
    app.pass(HOUR);
    const before = await everyRow();
    expect(TABLES.filter((table) => before[table].length === 0)).toEqual([]);
    const archive = await takeBackup();

    await emptyTarget();
    await restoreFrom(archive);
    expect(await everyRow()).toEqual(before);
    expect([await app.read(paste), (await app.read(large)) === text]).toEqual(['a\r\nb', true]);
    await refuseUnfinishedRestore(app.db);
  });

  test('keeps the files and the versions of a paste, and verify checks them', async () => {
    const first = await create('one');
    const second = await revise(first, '', { sent: filesSaying('a', 'b'.repeat(5000)) });
    await app.db.insertReports(
      second.id,
      [{ source: 'yara', reason: 'r', files: [2] }],
      new Date(),
    );
    app.pass(HOUR);
    const [before, archive] = [await everyRow(), await takeBackup()];
    await emptyTarget();
    await restoreFrom(archive);
    expect(await everyRow()).toEqual(before);
    const [, last] = contentsOf(await app.row(second));
    expect([last.name, `${await bodyStart(app.services, last, 3)}`]).toEqual([
      'größe/1.txt',
      'bbb',
    ]);

    const verify = async () =>
      (await verifyStep(app.services, { after: '', dryRun: true })).findings;
    expect(await verify()).toEqual([]);
    spoil(bodyFiles(app.dataDir, second.id)[0]);
    expect(await verify()).toMatchObject([{ key: second.bodyKey, fault: 'damaged' }]);
  });

  // Never make this file again. If a migration breaks the test, add a step to lib/backup/upgrades.ts.
  test('from the first release still opens', async () => {
    const file = path.join(import.meta.dirname, 'first-release-backup.tar');
    await restoreFrom(fs.readFileSync(file), { keepUnreadBurns: true });
    const pastes = await app.prisma.paste.findMany({ orderBy: { createdAt: 'asc' } });
    const [plain, locked, burn, upload, erased, legal] = pastes;
    expect([await app.read(plain), plain.title]).toEqual(['a\r\nb', '日本😀 "quoted" \\ end']);
    expect(await app.reveal(locked, { password: 'open sesame' })).toBe('locked');
    const outcomes = [];
    for (const paste of [burn, burn, upload, erased, legal]) outcomes.push(await outcome(paste));
    expect(outcomes).toEqual(['once', 'burned', 'a file', 'deleted', 'legal']);
    await deleteIt({ id: plain.id, deleteToken: 'Qe_CirMxEBrj1bFpsqGAiHjV73kXWkdYWquyhWuEgg8' });
    expect(await outcome(plain)).toBe('deleted');
    expect(await app.prisma.apiToken.findFirst({ include: { user: true } })).toMatchObject({
      name: 'laptop',
      createOnly: false,
      user: { username: 'ada', role: 'admin' },
    });
  });

  test('passes through the upgrade steps of later migrations only, in order', () => {
    const step = (mark) => (page) => ({ ...page, table: page.table + mark });
    const steps = { '3_c': step('c'), '1_a': step('a'), '2_b': step('b') };
    expect(upgraded({ table: '', rows: [] }, '1_a', steps).table).toBe('bc');
  });

  test('is refused if it is cut, changed, foreign or newer', async () => {
    await fillEveryTable();
    const archive = await takeBackup();
    const changed = (from, to) =>
      Buffer.from(archive.toString('latin1').replace(from, to), 'latin1');
    const endsAt = archive.indexOf('end.json');

    for (let length = 512; length < endsAt + 600; length += 256) {
      await expect(check(archive.subarray(0, length))).rejects.toThrow(/damaged/);
    }
    await expect(check(changed('"admin"', '"user" '))).rejects.toThrow(/checksum does not match/);
    await expect(check(changed('\x1f\x8b', '\x1f\x8c'))).rejects.toThrow(/checksum does not match/);
    await expect(check(changed('rows/users', 'rows/userz'))).rejects.toThrow(/damaged/);
    await expect(check(Buffer.concat([archive, archive]))).rejects.toThrow(/unexpected entry/);
    await expect(check(changed('"lostBodies":0', '"lostBodies":1'))).rejects.toThrow(/checksum/);
    const newer = `newer Pastewell. Use release ${version},`;
    await expect(check(changed('"format":1', '"format":2'))).rejects.toThrow(newer);
    await expect(check(changed('"migration":"2', '"migration":"3'))).rejects.toThrow(newer);
    for (const other of [Buffer.alloc(0), Buffer.from('hello'), Buffer.alloc(4096, 'x')]) {
      await expect(check(other)).rejects.toThrow(/not a Pastewell backup/);
    }
  });

  test.each([
    ['bodies/../outside', 'x'],
    ['rows/sessions/1.jsonl', '{"id":"s"}'],
    ['rows/users/1.jsonl', '{"not a \\"column":1}'],
  ])('is refused if it holds %s, even with a right checksum', async (name, text) => {
    const { manifest } = await check(await takeBackup());
    const archive = writeArchive(async (writer) => {
      await writer.addText('pastewell-backup.json', JSON.stringify(manifest));
      await writer.addText(name, text);
      return { lostBodies: 0 };
    });
    await expect(readArchive(archive)).rejects.toThrow(/damaged/);
  });
});

describe('a backup', () => {
  test('holds no deleted text, even of a paste that is erased while it runs', async () => {
    const [kept, before, during] = [await create('1'), await create('2'), await create('3')];
    await deleteIt(before);
    const get = app.blobs.get.bind(app.blobs);
    app.blobs.get = async (key) => {
      if (key.includes(during.id))
        await deleteIt(during).then(
          () => sweep(app.services),
          () => {},
        );
      return get(key);
    };
    const archive = await takeBackup();
    expect(await check(archive)).toMatchObject({ pastes: 3, bodies: 1, lostBodies: 0 });

    await emptyTarget();
    await restoreFrom(archive);
    const outcomes = await Promise.all([kept, before, during].map(outcome));
    expect(outcomes).toEqual(['1', 'deleted', 'deleted']);
  });

  test('takes a damaged body from the replica, and counts one that neither has', async () => {
    const mended = await create('mended');
    await withReplica();
    await verifyStep(app.services, { after: '', dryRun: false });
    await create('lost');
    await create(largeText());
    bodyFiles(app.dataDir).forEach(spoil);

    const archive = await takeBackup();
    expect(await check(archive)).toMatchObject({ pastes: 3, bodies: 1, lostBodies: 2 });
    await emptyTarget();
    await restoreFrom(archive);
    expect(await app.read(mended)).toBe('mended');
  });

  test('fails when the store is down, and reads no further than its reader', async () => {
    for (let made = 0; made < 3; made++) await create(largeText());
    const exportRows = vi.spyOn(app.db, 'exportRows');
    for await (const chunk of backUp(app.services)) if (chunk.includes('bodies/')) break;
    expect(exportRows.mock.lastCall[0]).toBe('pastes');

    app.blobs.open = app.blobs.readInstallationId = () => Promise.reject(new Error('It is down.'));
    await expect(takeBackup()).rejects.toThrow('It is down.');
    expect(exportRows.mock.calls.map(([table]) => table)).not.toContain('users');
  });
});

describe('a restore', () => {
  test('gives an unread burn paste a reader only for a move', async () => {
    const [unread, read] = [
      await create('a', { burn: 'true' }),
      await create('b', { burn: 'true' }),
    ];
    const expired = await create('c', { burn: 'true', expires: '1m' });
    const takenDown = await create('d', { burn: 'true' });
    await sql(`UPDATE pastes SET end_reason = 'takedown', restorable = true WHERE id = $1`, [
      takenDown.id,
    ]);
    await app.reveal(read);
    app.pass(2 * MINUTE);
    const archive = await takeBackup();

    await emptyTarget();
    expect(await restoreFrom(archive)).toBe(2);
    const outcomes = await Promise.all([unread, read, expired].map(outcome));
    expect(outcomes).toEqual(['burned', 'burned', 'burned']);
    expect(await app.row(takenDown)).toMatchObject({ endReason: 'takedown', restorable: false });
    await sweep(app.services);
    expect(bodyFiles(app.dataDir, unread.id)).toEqual([]);

    await emptyTarget();
    expect(await restoreFrom(archive, { keepUnreadBurns: true })).toBe(0);
    expect([await outcome(unread), await outcome(unread)]).toEqual(['a', 'burned']);
    expect(await outcome(read)).toBe('burned');
  });

  test('scans a paste, and drops the token of an account, that came during the backup', async () => {
    const exportRows = app.db.exportRows;
    let late;
    app.db.exportRows = async (table, ...more) => {
      if (table === 'pastes') late = await create('late');
      if (table === 'identities') await fillEveryTable();
      return exportRows(table, ...more);
    };
    const archive = await takeBackup();
    await emptyTarget();
    await restoreFrom(archive);
    expect(await everyRow()).toMatchObject({
      outbox: [{ subject_id: late.id, topic: 'paste.created' }],
      api_tokens: [],
    });
  });

  test('ends the pastes of an account that was deleted during the backup', async () => {
    const [kept, left] = [await fillEveryTable(), await create('left behind')];
    await app.pglite.exec(`
      INSERT INTO users (id, username, role, created_at) VALUES ('v', 'bob', 'user', now());
      UPDATE pastes SET owner_id = CASE id WHEN '${kept.id}' THEN 'u' ELSE 'v' END`);
    const exportRows = app.db.exportRows;
    app.db.exportRows = async (table, ...more) => {
      if (table === 'users') await app.db.deleteUser('v', new Date(app.time));
      return exportRows(table, ...more);
    };
    const archive = await takeBackup();
    await emptyTarget();
    await restoreFrom(archive);

    const topic = 'user.deleted';
    for (const event of await app.prisma.outboxEvent.findMany({ where: { topic } }))
      await EVENT_JOBS[topic].run(app.services, event);
    expect([await outcome(kept), await outcome(left)]).toEqual(['a\r\nb', 'deleted']);
  });

  test('makes whole a series that was edited or deleted during the backup', async () => {
    const [missedNew, missedOld, deleted] = [
      await create('a'),
      await create('b'),
      await create('c'),
    ];
    const deletedToo = await revise(deleted, 'c2');
    app.pass(HOUR);
    const early = [await app.db.exportPaste(missedOld.id), await app.db.exportPaste(deletedToo.id)];
    const [unarchived, archived] = [await revise(missedNew, 'a2'), await revise(missedOld, 'b2')];
    await deleteIt(deleted);
    // As if some rows had been read before those changes, and the rest after them.
    const { exportRows, findPastes } = app.db;
    app.db.exportRows = async (...page) =>
      (await exportRows(...page))
        .filter(({ id }) => id !== unarchived.id)
        .map((row) => early.find(({ id }) => id === row.id) ?? row);
    app.db.findPastes = async (ids) =>
      (await findPastes(ids)).map((row) => (row.id === deletedToo.id ? deletedToo : row));
    const archive = await takeBackup();
    app.db.findPastes = findPastes;
    await emptyTarget();
    await restoreFrom(archive);

    expect(await refusalOf(() => revise(missedNew, 'a2 again'))).toBe('none');
    expect(await app.row(missedOld)).toMatchObject({ revision: 1, nextId: archived.id });
    expect(await outcome(deletedToo)).toBe('deleted');
  });

  test('goes on with a rescan, even in a target that thinks it has none to do', async () => {
    const pastes = [await create('queued before'), await create('still waiting')];
    await sql(`UPDATE pastes SET created_at = created_at - interval '1 s' WHERE id = $1`, [
      pastes[0].id,
    ]);
    app.pass(HOUR);
    const { rulesVersion } = app.scanners.own;
    const last = { at: pastes[0].createdAt.getTime() - 1000, id: pastes[0].id };
    async function queuedAfterRestore(progress) {
      await sql('TRUNCATE outbox');
      await app.db.writeMarker('rescan', JSON.stringify({ ...progress, began: app.time }));
      const archive = await takeBackup();
      await emptyTarget();
      await rescan(app.services);
      await restoreFrom(archive);
      await rescan(app.services);
      const events = await app.prisma.outboxEvent.findMany({ where: { topic: 'paste.rescan' } });
      return events.map(({ subjectId }) => subjectId).sort();
    }

    expect(await queuedAfterRestore({ rulesVersion, last })).toEqual([pastes[1].id]);
    expect(await queuedAfterRestore({ rulesVersion, last: null })).toEqual([]);
    expect(await queuedAfterRestore({ rulesVersion: 'older', last: null })).toEqual(
      pastes.map(({ id }) => id).sort(),
    );
  });

  describe('finishes a ban', () => {
    const banNow = (whom, endPastes = true) =>
      ban(app.services, { kind: 'operator' }, { ...whom, reason: 'Spam', endPastes });
    const createFrom = (at) => create(`from ${at}`, {}, { client: newClient(`192.0.2.${at}`) });

    async function runBanJobs() {
      const where = { topic: 'creator.banned' };
      for (const event of await app.prisma.outboxEvent.findMany({ where }))
        await endPastesOfBanned(app.services, event, new AbortController().signal);
      await app.prisma.outboxEvent.deleteMany({ where });
    }

    test.each(['pastes', 'audit', 'sanctions'])(
      'that came as the backup reached %s',
      async (at) => {
        const pastes = [];
        for (const address of [1, 2, 3, 4, 5]) pastes.push(await createFrom(address));
        await app.pglite.exec(`
        INSERT INTO users (id, username, role, created_at) VALUES ('v', 'bob', 'user', now());
        UPDATE pastes SET owner_id = 'v' WHERE id = '${pastes[0].id}'`);
        const exportRows = app.db.exportRows;
        app.db.exportRows = async (table, ...more) => {
          if (table === at) {
            await banNow({ username: 'bob' });
            await banNow({ address: '192.0.2.2' });
            await banNow({ address: '192.0.2.3' }, false);
            await banNow({ address: '192.0.2.4' });
            await liftAddressBan(app.services, 'ada', pastes[3].creatorHash);
            // Once the pastes have been read, the archive misses even a job that finishes.
            if (at !== 'pastes') await runBanJobs();
          }
          return exportRows(table, ...more);
        };
        const archive = await takeBackup();
        await emptyTarget();
        await restoreFrom(archive);

        const outcomes = await Promise.all(pastes.map(outcome));
        // A ban that is lifted has already taken its paste down. A restore must not do so itself.
        const lifted = at === 'pastes' ? 'takedown' : 'from 4';
        expect(outcomes).toEqual(['takedown', 'takedown', 'from 3', lifted, 'from 5']);
        expect(await app.row(pastes[1])).toMatchObject({
          takedownReason: 'Spam',
          restorable: true,
        });
        expect((await app.db.findUser({ id: 'v' })).bannedAt).toEqual(new Date(app.time));
      },
    );

    test('but not an earlier one, some of whose takedowns have been undone', async () => {
      const paste = await createFrom(1);
      await banNow({ pasteId: paste.id });
      await runBanJobs();
      await undoTakedown(app.services, 'ada', paste.id);
      app.pass(HOUR);
      const archive = await takeBackup();
      await emptyTarget();
      await restoreFrom(archive);
      expect(await outcome(paste)).toBe('from 1');
    });
  });

  test('changes nothing in a target that has pastes, accounts or bodies', async () => {
    await create('archived');
    const archive = await takeBackup();
    const occupants = {
      'pastes or accounts': () => create('here first'),
      'has pastes or accounts': () =>
        sql(`INSERT INTO users (id, username, role, created_at) VALUES ('u', 'u', 'user', now())`),
      'not empty': () => app.blobs.put('day/abcd/stray.00', Buffer.from('x')),
      'another installation': () => app.blobs.writeInstallationId('another'),
    };
    for (const [reason, occupy] of Object.entries(occupants)) {
      await emptyTarget();
      await occupy();
      const before = [await everyRow(), bodyFiles(app.dataDir)];
      await expect(restoreFrom(archive)).rejects.toThrow(reason);
      expect([await everyRow(), bodyFiles(app.dataDir)]).toEqual(before);
      await refuseUnfinishedRestore(app.db);
    }
  });

  test('that is interrupted keeps servers out until the same archive finishes it', async () => {
    const other = await takeBackup();
    const paste = await fillEveryTable();
    const [before, archive] = [await everyRow(), await takeBackup()];
    await emptyTarget();

    const importRows = app.db.importRows;
    app.db.importRows = (table, rows) =>
      table === 'users' ? Promise.reject(new Error('Cut off.')) : importRows(table, rows);
    await expect(restoreFrom(archive)).rejects.toThrow('Cut off.');
    app.db.importRows = importRows;
    fs.truncateSync(bodyFiles(app.dataDir)[0], 3);

    await expect(refuseUnfinishedRestore(app.db)).rejects.toThrow(/has not finished/);
    await expect(restoreFrom(other)).rejects.toThrow(/unfinished restore of another archive/);
    await restoreFrom(archive);
    await refuseUnfinishedRestore(app.db);
    expect([await everyRow(), await app.read(paste)]).toEqual([before, 'a\r\nb']);
    expect(await pairStores(app.db, app.blobs)).toBe(true);
  });
});

test("the manual's SQL for point-in-time recovery ends burn pastes, and no others", async () => {
  const pastes = [await create('once', { burn: 'true' }), await create('plain')];
  const manual = fs.readFileSync(path.join(root, 'docs/backup.md'), 'utf8');
  await app.pglite.exec(/```sql([^`]+)```/.exec(manual)[1]);
  app.restart();
  expect(await Promise.all(pastes.map(outcome))).toEqual(['burned', 'plain']);
});

describe('verify', () => {
  async function verify(dryRun = false) {
    const { findings } = await verifyStep(app.services, { after: '', dryRun });
    return findings
      .map(({ key, store, fault, repaired }) =>
        [/(\w+)\./.exec(key)[1], store, fault, repaired].join(' '),
      )
      .sort();
  }

  test('fills a new replica, and repairs either store from the other', async () => {
    const [a, b, c, d] = [
      await create('a'),
      await create('b'),
      await create(largeText()),
      await create('d'),
    ];
    await deleteIt(await create('deleted'));
    const second = await withReplica();
    expect(await verify()).toEqual(
      [a, b, c, d].map(({ id }) => `${id} replica uncopied true`).sort(),
    );
    expect(await verify()).toEqual([]);

    spoil(bodyFiles(app.dataDir, a.id)[0]);
    fs.rmSync(bodyFiles(app.dataDir, b.id)[0]);
    spoil(bodyFiles(second, c.id)[0]);
    for (const folder of [app.dataDir, second]) spoil(bodyFiles(folder, d.id)[0]);
    const hopeless = [`${d.id} home damaged false`, `${d.id} replica damaged false`];
    const found = (repaired) =>
      [`${a.id} home damaged`, `${b.id} home missing`, `${c.id} replica damaged`]
        .map((finding) => `${finding} ${repaired}`)
        .concat(hopeless)
        .sort();
    expect(await verify(true)).toEqual(found(false));
    expect(await verify()).toEqual(found(true));
    expect(await verify()).toEqual(hopeless);
    app.restart();
    expect([await app.read(a), await app.read(b)]).toEqual(['a', 'b']);
  });

  test('calls a body uncopied only while the home store has a sound copy', async () => {
    const [sound, damaged] = [await create('a'), await create('b')];
    await withReplica();
    spoil(bodyFiles(app.dataDir, damaged.id)[0]);
    expect(await verify(true)).toEqual(
      [
        `${sound.id} replica uncopied false`,
        `${damaged.id} home damaged false`,
        `${damaged.id} replica missing false`,
      ].sort(),
    );
  });

  test('does not put back a body that is erased while it is being repaired', async () => {
    const paste = await create('wanted gone');
    await withReplica();
    await verify();
    fs.rmSync(bodyFiles(app.dataDir)[0]);
    const put = app.blobs.put.bind(app.blobs);
    app.blobs.put = async (...args) => {
      await deleteIt(paste);
      await sweep(app.services);
      return put(...args);
    };
    expect([await verify(), bodyFiles(app.dataDir)]).toEqual([[], []]);
  });
});

test('expiries that a clock jump caused can be undone, and nothing else', async () => {
  const undo = async (byMs, dryRun = false) =>
    (await undoExpiriesStep(app.services, { byMs, after: null, dryRun })).revived;
  const old = await create('old', { expires: '1m' });
  app.pass(DAY);
  const [early, deleted, blocked] = [
    await create('early', { expires: '1h' }),
    await create('deleted', { expires: '1h' }),
    await create('blocked', { expires: '1h' }),
  ];
  const bundle = await create('', { expires: '1h' }, { sent: filesSaying('fine', 'blocked') });
  const live = await create('live', { expires: '4h' });
  await deleteIt(deleted);
  app.pass(3 * HOUR);
  await app.db.blockHashes([blocked.sha256], 'malware');
  const outcomes = () => Promise.all([old, early, deleted, blocked].map(outcome));

  expect(await undo(3 * HOUR, true)).toBe(1);
  expect(await refusalOf(() => undo(8 * DAY))).toBe('invalid_request');
  expect(await outcomes()).toEqual(['expired', 'expired', 'deleted', 'expired']);
  expect([await undo(3 * HOUR), await undo(3 * HOUR)]).toEqual([1, 0]);
  expect(await outcomes()).toEqual(['expired', 'early', 'deleted', 'expired']);
  expect(await outcome(bundle)).toBe('expired');
  expect(await app.row(early)).toMatchObject({
    expiresAt: new Date(app.time + HOUR),
    eraseAt: new Date(app.time + HOUR + 7 * DAY),
    version: early.version + 1,
    changedAt: new Date(app.time),
  });
  expect((await app.row(live)).expiresAt).toEqual(live.expiresAt);
});

test('a restored site has no last backup, whether the old site or the empty one had one', async () => {
  await recordBackup(app.services);
  const archive = await takeBackup();
  await emptyTarget();
  await recordBackup(app.services);
  await restoreFrom(archive);
  expect(await app.db.readMarker(LAST_BACKUP_MARKER)).toBeNull();
});
