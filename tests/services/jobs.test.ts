import { describe, expect, test, vi } from 'vitest';
import { answerUnderNext } from '@/lib/http/under-next';
import { shareServices } from '@/lib/services';
import { OutboxRelay } from '@/lib/jobs/outbox-relay';
import { isDue, runUnderLease } from '@/lib/jobs/scheduled-jobs';
import { MAX_ATTEMPTS } from '@/lib/jobs/topic-runner';
import { deletePaste } from '@/lib/pastes/delete-paste';
import { DAY, HOUR, MINUTE, SECOND } from '@/lib/shared/units/duration';
import { ADMIN, times } from '../support/client';
import { ADMIN_TOKEN } from '../support/server';
import { gate, inProcessApp, refusalOf } from '../support/services';

const app = inProcessApp({ ADMIN_TOKEN });
const events = () => app.prisma.outboxEvent.findMany();
const relayFor = (run, timeLimitMs = 20 * SECOND) =>
  new OutboxRelay(app.services, { 'paste.created': { run, timeLimitMs, atOnce: 100 } });

async function turn(relay) {
  await relay.startDue();
  await relay.idle();
}

describe('the outbox', () => {
  test('hands each event to its job once, though two relays compete, and empties', async () => {
    const pastes = await times(10, () => app.create('text'));
    const job = vi.fn(async () => {});
    await Promise.all([turn(relayFor(job)), turn(relayFor(job))]);
    expect(job.mock.calls.map(([, event]) => event.subjectId).sort()).toEqual(
      pastes.map(({ id }) => id).sort(),
    );
    expect(await events()).toEqual([]);
  });

  test('a topic with little room frees each place at once', async () => {
    await app.create('text');
    const removal = vi.spyOn(app.services.db, 'deleteEvents');
    const ran = gate();
    const job = { run: async () => ran.open(), timeLimitMs: MINUTE, atOnce: 16 };
    const turning = turn(new OutboxRelay(app.services, { 'paste.created': job }));
    await ran.opened;
    for (let turns = 0; turns < 3; turns++) await new Promise(setImmediate);
    const removals = removal.mock.calls.length;
    await turning;
    removal.mockRestore();
    expect(removals).toBe(1);
  });

  test('clears a cache that still holds an ended paste as live', async () => {
    const paste = await app.create('text');
    const stale = app.services;
    app.restart();
    await deletePaste(app.services, paste.id, paste.deleteToken);

    app.services = stale;
    await turn(new OutboxRelay(stale));
    expect(await refusalOf(() => app.read(paste))).toBe('gone');
    expect(await events()).toEqual([]);
  });

  test('a job that hangs holds up no other, and is stopped at its time limit', async () => {
    const poisoned = await app.create('text');
    const stopped = gate();
    const hanging = (_services, _id, signal) =>
      new Promise(() => signal.addEventListener('abort', stopped.open));
    const job = (services, event, signal) =>
      event.subjectId === poisoned.id ? hanging(services, event, signal) : Promise.resolve();

    await relayFor(job, HOUR).startDue();
    await app.create('text');
    await turn(relayFor(job));
    expect(await events()).toMatchObject([{ subjectId: poisoned.id, lastError: null }]);

    // Its first relay is as good as crashed, so the event comes round when its lease ends.
    app.pass(HOUR + MINUTE);
    await Promise.all([turn(relayFor(job, 1)), stopped.opened]);
    expect(await events()).toMatchObject([
      { attempts: 2, lastError: expect.stringMatching(/ran past/) },
    ]);
  });

  test('a failing job backs off, becomes a dead letter, and an operator retries it', async () => {
    const paste = await app.create('text');
    const job = vi.fn().mockRejectedValue(new Error(`No luck with ${paste.id}`));
    const relay = relayFor(job);
    const waits = [];
    for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
      await turn(relay);
      await turn(relay);
      expect(job).toHaveBeenCalledTimes(attempt);
      waits.push(((await events())[0].runAt ?? app.time) - app.time);
      app.pass(waits.at(-1));
    }
    expect(waits[0]).toBeLessThanOrEqual(2 * SECOND);
    expect(waits[8]).toBeGreaterThanOrEqual(256 * SECOND);
    app.pass(DAY);
    await turn(relay);
    expect(job).toHaveBeenCalledTimes(MAX_ATTEMPTS);

    shareServices(app.services);
    const url = 'http://localhost:3000/api/v1/admin/dead-letters';
    const { items } = await (await answerUnderNext(new Request(url, { headers: ADMIN }))).json();
    expect(items).toMatchObject([
      { topic: 'paste.created', attempts: 10, lastError: 'No luck with [id]' },
    ]);
    expect(JSON.stringify(items)).not.toContain(paste.id);

    const retry = () =>
      answerUnderNext(
        new Request(`${url}/${items[0].id}/retry`, { method: 'POST', headers: ADMIN }),
      );
    expect([(await retry()).status, (await retry()).status]).toEqual([204, 404]);
    job.mockResolvedValue();
    await turn(relay);
    expect(await events()).toEqual([]);
  });

  test.each([
    [30 * SECOND, 30 * SECOND, 30 * SECOND],
    [DAY, HOUR, HOUR],
    ...[1, -1, NaN, '60000'].map((asked) => [asked, SECOND, 2 * SECOND]),
  ])(
    'a job that asks for a wait of %o is retried after %i to %i ms',
    async (asked, least, most) => {
      await app.create('text');
      const error = Object.assign(new Error('Slow down.'), { retryAfterMs: asked });
      await turn(relayFor(() => Promise.reject(error)));
      const [{ runAt }] = await events();
      expect(runAt - app.time).toBeGreaterThanOrEqual(least);
      expect(runAt - app.time).toBeLessThanOrEqual(most);
    },
  );
});

describe('a scheduled job', () => {
  const daily = (run) => ({ name: 'daily', everyMs: () => DAY, timeLimitMs: HOUR, run });
  const quick = daily(async () => ({ done: 1 }));

  test('runs in one place at a time, until its holder’s lease runs out', async () => {
    const [started, finished] = [gate(), gate()];
    const slow = runUnderLease(
      app.services,
      daily(() => (started.open(), finished.opened)),
    );
    await started.opened;
    expect(await runUnderLease(app.services, quick)).toBeNull();
    app.pass(MINUTE);
    expect(await runUnderLease(app.services, quick)).toEqual({ done: 1 });
    finished.open({});
    await slow;
  });

  test('is due by its last real run, across restarts and clock jumps', async () => {
    await runUnderLease(app.services, quick, { dryRun: true });
    await expect(
      runUnderLease(
        app.services,
        daily(() => Promise.reject(new Error('no'))),
      ),
    ).rejects.toThrow('no');
    expect(await isDue(app.services, quick)).toBe(true);

    await runUnderLease(app.services, quick);
    app.restart();
    app.pass(DAY - 1);
    expect(await isDue(app.services, quick)).toBe(false);
    app.pass(1);
    expect(await isDue(app.services, quick)).toBe(true);
    app.pass(-365 * DAY);
    expect(await isDue(app.services, quick)).toBe(true);
  });

  test('is stopped by shutdown, and lets its lease go', async () => {
    const running = runUnderLease(
      app.services,
      daily(() => new Promise(() => app.services.shutdown.abort())),
    );
    await expect(running).rejects.toThrow(/stopped/);
    expect(await app.db.listLeases()).toMatchObject([{ holder: null, finishedAt: null }]);
  });
});
