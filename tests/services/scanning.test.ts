// What is done with a scan. lib/abuse/scan tests the scanners themselves.
import fs from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { openScanners } from '@/lib/abuse/open-scanners';
import { rescan } from '@/lib/abuse/rescan';
import { checkWith, noteScanLag } from '@/lib/abuse/scan-jobs';
import { sha256Hex } from '@/lib/infra/crypto/digest';
import { openEmbed } from '@/lib/pastes/embed/open-embed';
import { DAY, MINUTE, SECOND } from '@/lib/shared/units/duration';
import { answer } from '../support/accounts';
import { callsOn } from '../support/calls';
import { withPassword } from '../support/client';
import { EICAR, GITHUB_TOKEN } from '../support/scan-samples';
import { ADMIN_TOKEN } from '../support/server';
import { inProcessApp } from '../support/services';

const app = inProcessApp({ ADMIN_TOKEN });
const calls = callsOn(app);
const { admin, create, newAccount, queue, raw, reveal, rule, runJobs, statusOf, takeDown } = calls;
const statusesOf = (...pastes) => Promise.all(pastes.map((paste) => statusOf(paste)));
const ELSEWHERE = { from: '192.0.2.2' };

function createFiles(...contents) {
  const files = contents.map((content, at) => ({ name: `${at}.txt`, content }));
  return answer(calls.api('POST', 'pastes/json', { files }), 201);
}

test('a confirmed verdict takes a paste or file down, and a heuristic only queues it', async () => {
  const malware = await create(EICAR, 'burn=true');
  const { file } = await calls.upload(await newAccount(), EICAR);
  const quoted = await create(`The test string is ${EICAR}, they say.`);
  const leak = await create(GITHUB_TOKEN);
  await create(GITHUB_TOKEN, '', { headers: withPassword('for this very purpose') });
  await runJobs();

  expect(await statusesOf(malware, file, quoted, leak)).toEqual([410, 410, 200, 200]);
  expect(await calls.timeline(malware)).toMatchObject([{ action: 'takedown', actor: '(scanner)' }]);
  const items = await queue();
  expect(items.map(({ paste }) => paste.id).sort()).toEqual([quoted.id, leak.id].sort());
  expect(JSON.stringify(items)).not.toContain(GITHUB_TOKEN);
});

test('a takedown that fails is tried again, and the paste is held meanwhile', async () => {
  await takeDown(await create('spam'));
  const paste = await create(EICAR);
  vi.spyOn(app.db, 'applyRuling').mockRejectedValueOnce(new Error('The database is away.'));
  await runJobs();
  expect(await statusOf(paste)).toBe(409);
  app.pass(MINUTE);
  await runJobs();
  expect(await statusOf(paste)).toBe(410);
});

test('a decompression bomb and a pathological line are queued or passed, and hold up no other scan', async () => {
  const bomb = await create(gzipSync(Buffer.alloc(64 * 1024 * 1024)).toString('base64'));
  const [line, malware] = [await create('://a:'.repeat(100_000)), await create(EICAR)];
  await runJobs();
  expect(await statusesOf(bomb, line, malware)).toEqual([200, 200, 410]);
  expect(await queue()).toMatchObject([
    { paste: { id: bomb.id }, reports: [{ source: 'layers' }] },
  ]);
  expect(await app.prisma.outboxEvent.count()).toBe(0);
});

test('a finished upload is scanned and released though a replica still has its reservation', async () => {
  const account = await newAccount();
  await takeDown(await create('spam', '', account));
  const reservations = [];
  for (const body of ['text', EICAR]) {
    const file = await answer(calls.api('POST', 'uploads', { size: body.length }, account), 201);
    await answer(calls.send('PUT', file.uploadUrl, { body }));
    reservations.push(...(await app.db.findPastes([file.id])));
    await answer(calls.api('POST', `uploads/${file.id}/complete`, undefined, account));
  }
  const findPastes = async (ids) => reservations.filter(({ id }) => ids.includes(id));
  app.restart({ replica: { lagMs: 0, maxLagMs: 400, findPastes } });
  await runJobs();
  expect([await app.row(reservations[0]), await app.row(reservations[1])]).toMatchObject([
    { held: false, endReason: null },
    { endReason: 'takedown' },
  ]);
});

describe('a hold', () => {
  test('keeps a paste from all but its maker after a takedown, until it is scanned', async () => {
    await takeDown(await create('spam'));
    const [held, malware] = [await create('text'), await create(EICAR)];
    const others = [
      await create('text', '', ELSEWHERE),
      await create('text', '', await newAccount()),
    ];
    expect(await raw(held)).toMatchObject({
      status: 409,
      headers: { 'retry-after': expect.any(String), 'cache-control': 'no-store' },
    });
    expect((await reveal(held)).json).toMatchObject({ code: 'pending', held: true });
    await expect(openEmbed(app.services, held.id)).rejects.toMatchObject({ code: 'pending' });
    expect((await reveal(held, { headers: { 'X-Delete-Token': held.deleteToken } })).text).toBe(
      'text',
    );
    expect(await statusesOf(...others)).toEqual([200, 200]);

    await runJobs();
    expect(await statusesOf(held, malware)).toEqual([200, 410]);
    app.pass(30 * DAY);
    expect(await statusOf(await create('text'))).toBe(200);
  });

  test('follows an account to any address and to its files, until a restore', async () => {
    const account = await newAccount();
    const first = await create('spam', '', account);
    await takeDown(first);
    const held = await create('text', '', { ...account, ...ELSEWHERE });
    const { file } = await calls.upload(account, 'text');
    expect(await statusesOf(held, file, await create('text'))).toEqual([409, 409, 200]);
    expect((await reveal(held, account)).text).toBe('text');
    await answer(rule(first, 'restore'), 204);
    expect(await statusOf(await create('text', '', account))).toBe(200);
    await runJobs();
    expect(await statusesOf(held, file)).toEqual([200, 200]);
  });

  test("keeps a paste off its owner's public list, but not their own", async () => {
    const account = await newAccount();
    await takeDown(await create('spam', '', account));
    const { id } = await create('text', 'visibility=public', account);
    const listed = async (path, more) =>
      (await answer(calls.api('GET', path, undefined, more))).items.map((item) => item.id);
    const publicList = `users/${account.username}/pastes`;
    expect([await listed(publicList), await listed('pastes', account)]).toEqual([[], [id]]);
    await runJobs();
    expect(await listed(publicList)).toEqual([id]);
  });

  test('falls on every anonymous paste while scanning is 10 minutes behind, dead letters aside', async () => {
    const statusOfNew = async (more) => (
      await noteScanLag(app.services),
      statusOf(await create('text', '', more))
    );
    await create('text');
    app.pass(10 * MINUTE);
    expect(await statusOfNew()).toBe(200);
    app.pass(1);
    expect([await statusOfNew(), await statusOfNew(await newAccount())]).toEqual([409, 200]);
    await app.prisma.outboxEvent.updateMany({ data: { runAt: null, deadAt: new Date(app.time) } });
    expect(await statusOfNew()).toBe(200);
  });
});

describe('outside scanners', () => {
  const CLEAN = { status: 'answered', findings: [] };
  const LINK = 'https://nodejs.org/setup.exe';

  function standIns() {
    const outside = Object.fromEntries(
      ['clamd', 'hash', 'links'].map((name) => [name, { name, check: vi.fn(async () => CLEAN) }]),
    );
    app.services.abuse.scanners = { ...app.scanners, outside };
    return outside;
  }
  const given = ({ check }) => check.mock.calls.map(([subject]) => subject);

  test('get no body, and nothing of a private, password or burn paste, but for our own clamd', async () => {
    const { clamd, hash, links } = standIns();
    await create(LINK, 'visibility=private', await newAccount());
    await create(LINK, '', { headers: withPassword('pw') });
    await create(LINK, 'burn=true');
    await runJobs();
    expect([given(hash), given(links), given(clamd).length]).toEqual([[], [], 3]);

    await create(LINK);
    await runJobs();
    expect(given(hash)).toMatchObject([{ sha256: sha256Hex(LINK), bytes: { length: 0 } }]);
    expect(given(links)).toMatchObject([{ links: [LINK], bytes: { length: 0 } }]);
  });

  test('are asked about each file, and go on to the last once a quota allows', async () => {
    const { clamd, hash } = standIns();
    const findings = [{ scanner: 'virustotal', rule: '3 engines', verdict: 'suspicious' }];
    hash.check
      .mockImplementation(async ({ sha256 }) =>
        sha256 === sha256Hex('one') ? CLEAN : { ...CLEAN, findings },
      )
      .mockResolvedValueOnce(CLEAN)
      .mockResolvedValueOnce({ status: 'over_quota', findings: [], retryAfterMs: MINUTE });
    await createFiles('one', '', 'three', 'four');
    await runJobs();
    expect(given(clamd).map(({ bytes }) => `${bytes}`)).toEqual(['one', 'three', 'four']);
    app.pass(MINUTE);
    await runJobs();
    expect(await queue()).toMatchObject([{ reports: [{ source: 'virustotal', files: [3, 4] }] }]);
  });

  test('have a finding acted on, though the files after it outlast the job', async () => {
    const { clamd } = standIns();
    const findings = [{ scanner: 'clamd', rule: 'Test.File', verdict: 'confirmed' }];
    clamd.check
      .mockResolvedValueOnce({ ...CLEAN, findings })
      .mockRejectedValueOnce(new Error('The work ran past its time.'));
    const paste = await createFiles('bad', 'slow');
    const job = checkWith('clamd')(
      app.services,
      { subjectId: paste.id },
      new AbortController().signal,
    );
    await expect(job).rejects.toThrow('ran past');
    expect(await statusOf(paste)).toBe(410);
  });

  test('leave a paste up through an outage, and are asked again, for up to a week', async () => {
    const { hash, links } = standIns();
    for (const { check } of [hash, links]) {
      check.mockResolvedValue({
        status: 'unavailable',
        findings: [],
        retryAfterMs: MINUTE,
        reason: 'Down.',
      });
    }
    const [paste, linking] = [await create('text'), await create(LINK, '', ELSEWHERE)];
    await runJobs();
    expect(await statusesOf(paste, linking)).toEqual([200, 200]);

    const findings = [{ scanner: 'virustotal', rule: 'Trojan', verdict: 'confirmed' }];
    hash.check.mockImplementation(async ({ sha256 }) =>
      sha256 === sha256Hex('text') ? { ...CLEAN, findings } : CLEAN,
    );
    app.pass(MINUTE);
    await runJobs();
    expect(await statusesOf(paste, linking)).toEqual([410, 200]);
    app.pass(7 * DAY);
    await runJobs();
    expect([given(links).length, await app.prisma.outboxEvent.count()]).toEqual([3, 0]);
  });
});

describe('a rescan', () => {
  async function rescanned(options) {
    app.pass(SECOND);
    const { queued } = await rescan(app.services, options);
    await runJobs();
    return queued;
  }

  test('follows new rules, once', async () => {
    const [caught, clean] = [await create('run owl_stage2() now'), await create('text')];
    await runJobs();
    expect(await rescanned()).toBe(0);

    const SCAN_RULES_DIR = `${app.dataDir}/rules`;
    fs.mkdirSync(SCAN_RULES_DIR);
    const owl =
      'rule owl { meta: verdict = "confirmed" strings: $a = "owl_stage2(" condition: $a }';
    fs.writeFileSync(`${SCAN_RULES_DIR}/owl.yar`, owl);
    calls.configure({ SCAN_RULES_DIR });
    const { own } = (app.services.abuse.scanners = await openScanners(app.services));
    onTestFinished(() => own.close());
    expect([await rescanned(), await rescanned()]).toEqual([2, 0]);
    expect(await statusesOf(caught, clean)).toEqual([410, 200]);
  });

  test('finds a blocked file among several, and passes over an empty one', async () => {
    const blocked = await createFiles('fine', '', 'bad');
    for (const text of ['', 'bad'])
      await answer(admin('POST', 'blocklist', { sha256: sha256Hex(text), reason: 'Feed' }), 201);
    const harmless = await createFiles('fine', '');
    await rescanned({ confirm: true });
    expect(await statusesOf(blocked, harmless)).toEqual([410, 200]);
    const { reports } = await answer(admin('GET', `pastes/${blocked.id}`));
    expect(reports).toMatchObject([{ source: 'blocklist', files: [3] }]);
  });

  test('takes down what has been blocked since, but undoes no restore or dismissal', async () => {
    const [restored, dismissed, blocked] = [
      await create(EICAR),
      await create(GITHUB_TOKEN),
      await create('bad'),
    ];
    await runJobs();
    await answer(rule(restored, 'restore'), 204);
    await answer(rule(dismissed, 'dismiss'), 204);
    for (const text of [EICAR, 'bad']) {
      await answer(admin('POST', 'blocklist', { sha256: sha256Hex(text), reason: 'Malware' }), 201);
    }
    expect(await rescanned({ confirm: true })).toBe(3);
    expect(await statusesOf(restored, dismissed, blocked)).toEqual([200, 200, 410]);
    expect(await queue()).toMatchObject([
      { paste: { id: restored.id }, reports: [{ source: 'blocklist' }] },
    ]);
  });
});
