// Two instances on Postgres, Redis and S3, behind Varnish and the gateway.
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { query } from '../../scripts/stack/postgres.mjs';
import { newUser } from '../clients/command';
import { accountsOf } from '../support/accounts';
import { ADMIN, clientOf, CURL, statusEverywhere, times, withPassword } from '../support/client';
import { localServer, passingTo } from '../support/local-server';
import { freePort } from '../support/server';
import { gate } from '../support/services';
import { hasStack, realStack, untilJobsAreDone } from '../support/stack';
import { streamsOf } from '../support/streams';

describe.runIf(hasStack)('two instances', () => {
  const stack = realStack({ settings: ['log_statement=all'] });
  let site, edge, a, b, s3, installation;

  beforeAll(async () => {
    s3 = await localServer(passingTo(stack.minio.port));
    installation = { ...(await stack.newInstallation()), S3_ENDPOINT: s3.url };
    site = await stack.startSite(installation);
    [edge, a, b] = [site, ...site.apps].map(clientOf);
    for (const app of site.apps)
      await vi.waitUntil(() => app.log().includes('Redis is up to date'), 60_000);
  });
  afterAll(() => (s3.stop(), site.stop()));

  const sql = (text, parameters) => query(installation.DATABASE_URL, text, parameters);
  const cacheStatus = async (reply) => (await reply).headers['cache-status'];

  async function cachedPaste(options) {
    const paste = await a.create('cached text', options);
    for (const read of [edge.raw, edge.page]) {
      await expect.poll(() => cacheStatus(read(paste))).toBe('Varnish; hit');
    }
    return paste;
  }

  /** Reads without pause until stopped, and returns when each read began and what it got. */
  function hammer(...reads) {
    const seen = [];
    let going = true;
    const loops = reads.map(async (read) => {
      while (going) {
        seen.push({ at: Date.now(), status: (await read()).status });
        await sleep(10);
      }
    });
    const statusesAfter = (time) => [
      ...new Set(seen.filter(({ at }) => at >= time).map(({ status }) => status)),
    ];
    onTestFinished(() => ((going = false), Promise.all(loops)));
    return {
      statusesAfter,
      async settledAfter(time) {
        await expect.poll(() => seen.filter(({ at }) => at >= time).length).toBeGreaterThan(20);
        return statusesAfter(time);
      },
    };
  }

  test('what one makes, the other reads at once', async () => {
    await times(20, async (at) => {
      const [maker, reader] = at % 2 ? [a, b] : [b, a];
      const text = randomBytes(at * 1000 + 1).toString('hex');
      expect((await reader.raw(await maker.create(text))).text).toBe(text);
    });
  });

  test('50 readers who race for 3 views on both get 3', async () => {
    const paste = await a.create('text', { maxViews: '3' });
    const replies = await times(50, (at) => (at % 2 ? a : b).reveal(paste));
    const read = replies.filter(({ status }) => status !== 410);
    expect(read.map(({ text }) => text)).toEqual(['text', 'text', 'text']);
    expect(read.map(({ headers }) => headers['x-paste-views-left']).sort()).toEqual([
      '0',
      '1',
      '2',
    ]);
    for (const instance of [a, b]) {
      const token = { 'X-Delete-Token': paste.deleteToken };
      const { json } = await instance.api('GET', `pastes/${paste.id}/reads`, token);
      expect([json.viewsLeft, json.items.length]).toEqual([0, 3]);
    }
  });

  test('30 senders who race for a request of 4 uses on both send 4', async () => {
    const { headers } = await accountsOf({ server: site, client: a }).newAccount();
    const { id } = (await a.api('POST', 'requests', headers, { title: 'A log', maxUses: 4 })).json;
    const replies = await times(30, (at) =>
      (at % 2 ? a : b).send('POST', `/api/v1/requests/${id}/pastes`, {}, `log ${at}`),
    );
    const sent = replies.filter(({ status }) => status !== 410).map(({ json }) => json.id);
    const { items } = (await b.api('GET', `pastes?request=${id}`, headers)).json;
    expect(sent).toHaveLength(4);
    expect(items.map((paste) => paste.id).sort()).toEqual(sent.sort());
  });

  test('a delete holds on the other in a second, and through Varnish in a minute, under readers', async () => {
    const paste = await cachedPaste();
    const other = hammer(
      () => b.raw(paste),
      () => b.page(paste),
    );
    const outside = hammer(
      () => edge.raw(paste),
      () => edge.page(paste),
    );
    expect(await other.settledAfter(0)).toEqual([200]);

    expect((await a.remove(paste)).status).toBe(204);
    const deletedAt = Date.now();
    expect((await b.reveal(paste)).status).toBe(410);
    expect(await other.settledAfter(deletedAt + 1000)).toEqual([410]);

    await untilJobsAreDone(installation.DATABASE_URL);
    const entries = await sql('SELECT action, at FROM audit WHERE subject_id = $1 ORDER BY at', [
      paste.id,
    ]);
    expect(entries.map(({ action }) => action)).toEqual(['purge', 'purge-confirmed']);
    expect(entries[1].at - deletedAt).toBeLessThan(60_000);
    expect(await outside.settledAfter(entries[1].at.getTime())).toEqual([410]);
  });

  test('an expiring paste is never served late through Varnish', async () => {
    const paste = await a.create('brief', { expires: '9s' });
    const readers = hammer(
      () => edge.raw(paste),
      () => edge.page(paste),
    );
    expect(await readers.settledAfter(Date.parse(paste.expiresAt))).toEqual([410]);
    expect(readers.statusesAfter(0).sort()).toEqual([200, 410]);
  });

  test('no protected paste is stored in Varnish, or its text in Redis', async () => {
    const account = { username: 'owner', password: 'a long enough password' };
    await a.api('POST', 'accounts', {}, account);
    const { token } = (await a.api('POST', 'tokens', {}, { ...account, name: 'test' })).json;
    const headers = { ...withPassword('pw'), Authorization: `Bearer ${token}` };
    await stack.redis.command('FLUSHALL');
    const pastes = [
      await a.create('guarded', {}, withPassword('pw')),
      await a.create('guarded', { visibility: 'private' }, headers),
      await a.create('guarded', { burn: true }),
    ];

    for (const paste of [...pastes, ...pastes]) {
      const signed = (await b.rawLink(paste, headers)).json.url;
      for (const address of [
        paste.url,
        paste.rawUrl,
        signed ?? [],
        `/api/v1/pastes/${paste.id}`,
      ].flat()) {
        // Asked directly, since the gateway sends some of these around it.
        const reply = await clientOf({ ...site, port: site.varnish.port }).get(address, headers);
        expect(reply.headers['cache-status'], address).toBe('Varnish; fwd=bypass');
        expect(reply.text === 'guarded').toBe(address === signed);
      }
    }
    const keys = (await stack.redis.command('KEYS', '*:paste:*')).split('\n');
    expect(keys.length).toBeGreaterThanOrEqual(3);
    for (const key of keys) expect(await stack.redis.command('HEXISTS', key, 'body')).toBe('0');
  });

  test.each([
    ['a browser, then curl', [{}, CURL, {}, CURL]],
    ['curl, then a browser', [CURL, {}, {}, CURL]],
  ])('%s each get their own form of one link', async (_name, order) => {
    const paste = await a.create('just this');
    for (const headers of order) {
      const [page, raw] = [
        await edge.page(paste, headers),
        await edge.get(`/raw/${paste.id}`, headers),
      ];
      if (headers === CURL) expect([page.text, raw.text]).toEqual(['just this', 'just this']);
      else expect([page.text.slice(0, 15), raw.status]).toEqual(['<!DOCTYPE html>', 302]);
    }
    const payload = await edge.page(paste, { RSC: '1' });
    expect(payload.headers['cache-status']).toBe('Varnish; fwd=bypass');
  });

  test('a large reply that Varnish would not keep is piped through it, whole', async () => {
    const bytes = randomBytes(2_000_000);
    const paste = await a.create(bytes, {}, ADMIN);
    const part = await edge.raw(paste, { Range: 'bytes=10-' });
    expect([part.status, part.headers['cache-status']]).toEqual([206, undefined]);
    expect(part.bytes.equals(bytes.subarray(10))).toBe(true);
    expect((await edge.page(paste, CURL)).bytes.equals(bytes)).toBe(true);
    expect(await cacheStatus(edge.raw(paste))).toBe('Varnish; fwd=miss; stored');
  });

  test('a burn race across both has one winner', async () => {
    for (let round = 0; round < 5; round++) {
      const paste = await a.create('once', { burn: true });
      const replies = await times(50, (at) => [a, b][at % 2].reveal(paste));
      expect(replies.filter(({ status }) => status !== 410).map(({ text }) => text)).toEqual([
        'once',
      ]);
    }
  });

  test('with no way to Redis, one still ends a paste for the others', async () => {
    const settings = {
      ...installation,
      ROLE: 'web',
      REDIS_URL: `redis://127.0.0.1:${await freePort()}`,
    };
    const cutOff = await stack.startInstance(settings);
    onTestFinished(cutOff.stop);
    const paste = await a.create('text');
    expect(await statusEverywhere(b, paste)).toEqual([200]);
    expect((await clientOf(cutOff).remove(paste)).status).toBe(204);
    await expect.poll(() => statusEverywhere(b, paste)).toEqual([410]);

    // Made where the pair cannot have cached it, for the next test.
    site.cold = await clientOf(cutOff).create(randomBytes(20_000).toString('hex'));
  });

  test('1,000 readers of a cold paste cost each one query and one GET', async () => {
    const paste = site.cold;
    await untilJobsAreDone(installation.DATABASE_URL);
    for (const client of [a, b]) {
      await stack.redis.command('FLUSHALL');
      [stack.postgres.output, s3.requests.length] = ['', 0];
      const allSent = gate();
      s3.answer = (seen) => allSent.opened.then(() => passingTo(stack.minio.port)(seen));

      const readers = await times(1000, () =>
        client.open('GET', `${site.contentUrl}/raw/${paste.id}`, { 'Accept-Encoding': 'gzip' }),
      );
      await Promise.all(readers.map(({ request }) => new Promise((sent) => request.end(sent))));
      allSent.open();
      const replies = await Promise.all(
        readers.map(({ request, reply }) => reply.finally(() => request.destroy())),
      );

      expect(new Set(replies.map(({ status, bytes }) => `${status} ${bytes.length}`))).toEqual(
        new Set(['200 40000']),
      );
      expect(s3.requests.filter(({ url }) => url.includes(paste.id))).toMatchObject([
        { method: 'GET' },
      ]);
      await sql("SELECT 'counted'");
      await expect.poll(() => stack.postgres.output).toContain('counted');
      // The count of fetches, saved now and then, names the paste too.
      const naming = stack.postgres.output.match(new RegExp(`.*\\n.*${paste.id}`, 'g'));
      expect(naming.filter((statement) => !statement.includes('fetch_counts'))).toHaveLength(1);
    }
  });

  test('losing Redis breaks nothing, and its old snapshot brings nothing back', async () => {
    const [doomed, kept] = [await a.create('doomed'), await a.create('kept')];
    await b.reveal(doomed);
    await stack.redis.command('SAVE');
    await stack.redis.stop();

    expect((await a.remove(doomed)).status).toBe(204);
    expect(await statusEverywhere(b, kept)).toEqual([200]);
    expect((await b.raw(await a.create('meanwhile'))).text).toBe('meanwhile');
    await untilJobsAreDone(installation.DATABASE_URL);

    const readers = hammer(
      () => a.reveal(doomed),
      () => b.reveal(doomed),
    );
    const recoveries = () => site.apps.map((app) => app.log().split('Redis is up to date').length);
    const before = recoveries();
    await stack.redis.start();
    expect(Number(await stack.redis.command('DBSIZE'))).toBeGreaterThan(1);
    await expect.poll(() => recoveries().every((count, at) => count > before[at])).toBe(true);
    await readers.settledAfter(Date.now());
    expect(readers.statusesAfter(0)).toEqual([410]);
  });

  test('with Varnish frozen, creates and deletes succeed, and the purge follows its recovery', async () => {
    const paste = await cachedPaste();
    site.varnish.signal('SIGSTOP');
    onTestFinished(() => site.varnish.signal('SIGCONT'));
    expect((await edge.post('text')).status).toBe(201);
    expect((await edge.remove(paste)).status).toBe(204);
    await expect.poll(site.log).toContain('The CDN cannot be reached');

    site.varnish.signal('SIGCONT');
    await untilJobsAreDone(installation.DATABASE_URL);
    expect(await statusEverywhere(edge, paste)).toEqual([410]);
  });

  test('a live paste passes the gateway and Varnish, and a delete cuts off its readers everywhere', async () => {
    const { start, append } = streamsOf(site, a);
    const stream = await start();
    const ways = [site, { ...site, port: site.varnish.port }, ...site.apps];
    const readers = await Promise.all(ways.map((way) => streamsOf(way).follow(stream)));
    for (const [offset, client] of [a, b, edge].entries()) {
      expect((await streamsOf(site, client).append(stream, offset, 'x')).status).toBe(200);
      for (const { text } of readers) await expect.poll(text).toBe('x'.repeat(offset + 1));
    }
    expect(await cacheStatus(edge.page(stream))).toBe('Varnish; fwd=bypass');
    await a.remove(stream);
    expect(await Promise.all(readers.map(({ ended }) => ended))).toEqual(ways.map(() => 'cut'));
    expect((await append(stream, 3, 'x')).status).toBe(410);
  });

  test('a paste that is sealed on one instance can be read at once on the other', async () => {
    const { start, end } = streamsOf(site, a);
    const stream = await start();
    expect((await b.raw(stream)).status).toBe(409);
    await end(stream);
    expect((await b.raw(stream)).status).toBe(200);
  });

  test('a visitor cannot purge, and the access log names no paste', async () => {
    const paste = await cachedPaste({ title: 'not-to-log' });
    const xkey = { xkey: `paste-${paste.id}` };
    expect((await edge.send('PURGE', '/', xkey)).status).toBeGreaterThanOrEqual(400);
    expect(
      (await clientOf({ ...site, port: site.varnish.port }).send('PURGE', '/', xkey)).status,
    ).toBe(403);
    expect(await cacheStatus(edge.raw(paste))).toBe('Varnish; hit');

    const short = await edge.create('text', { visibility: 'public', title: 'not-to-log' });
    await edge.get(`${short.url}.py`);
    for (const [one, other] of [
      [short, paste],
      [paste, short],
    ]) {
      await edge.get(`${one.url}/compare/${other.id}`);
      await edge.get(`/latest/${one.id}`);
    }
    await edge.reveal(paste);
    await edge.send('PUT', '/not-to-log', CURL, 'text');
    await edge.get(`${paste.rawUrl}/src/not-to-log`);
    await edge.get(`${site.contentUrl}/signed/${paste.id}/1.grant/not-to-log`);
    await edge.get('/settings');
    await expect.poll(() => site.gateway.output).toContain('"/settings"');
    expect(site.gateway.output).toContain('POST "/api/v1/pastes/ID/reveal" 200');
    for (const secret of [paste.id, short.id, 'not-to-log'])
      expect(site.gateway.output).not.toContain(secret);
  });

  test('a live paste is whole after its writer, a server and a reader are each killed', async () => {
    const user = newUser({ ...site, folder: stack.folder });
    const { append, end, follow } = streamsOf(site, edge);
    const parts = Array.from({ length: 4 }, () => `${randomBytes(45_000).toString('hex')} é\n`);
    const whole = Buffer.from(parts.join(''));
    const upTo = (count) => parts.slice(0, count).join('');

    const writer = user.start(['--follow', '--json']);
    await writer.link();
    const stream = JSON.parse(writer.err());
    const [steady, doomed] = [0, 1].map(() => user.start(['get', '--follow', stream.url]));
    // One on each instance, so that at least one loses its server.
    const direct = await Promise.all(site.apps.map((app) => streamsOf(app).follow(stream)));
    writer.child.stdin.write(parts[0]);
    for (const shown of [steady.out, doomed.out, ...direct.map(({ text }) => text)])
      await expect.poll(shown).toBe(upTo(1));

    doomed.child.kill('SIGKILL');
    const resumed = await follow(stream, Buffer.byteLength(doomed.out()));
    // Each instance in turn, with bytes on their way.
    for (const [at, app] of site.apps.entries()) {
      writer.child.stdin.write(parts[at + 1]);
      await app.signal('SIGKILL');
      expect(await direct[at].ended).toBe('cut');
      const again = await stack.startInstance(app.settings, { port: app.port });
      onTestFinished(again.stop);
      await expect.poll(steady.out).toBe(upTo(at + 2));
    }

    writer.child.stdin.write(parts[3]);
    await expect.poll(writer.out).toBe(upTo(4));
    writer.child.kill('SIGKILL');
    // Another writer takes over, wherever the first had got to.
    const untilUp = (send) => expect.poll(async () => (await send()).status).toBe(200);
    await untilUp(() => append(stream, 0, whole));
    await untilUp(() => end(stream));

    expect(await steady.exited).toBe(0);
    expect(steady.out()).toBe(String(whole));
    expect(await resumed.ended).toBe('cut');
    const had = Buffer.concat([Buffer.from(doomed.out()), resumed.bytes()]);
    const rest = await follow(stream, had.length);
    await rest.ended;
    expect(Buffer.concat([had, rest.bytes()]).equals(whole)).toBe(true);
    for (const reader of [a, b]) expect((await reader.raw(stream)).text).toBe(String(whole));
  });
});
