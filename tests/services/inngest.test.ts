// The functions through Inngest's test engine and its signed endpoint. A local server stands for
// the event API; tests/stack/inngest-server.test.ts uses a real one.
import { createHmac } from 'node:crypto';
import { InngestTestEngine } from '@inngest/test';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { connectInngest } from '@/inngest/queue';
import { answerUnderNext } from '@/lib/http/under-next';
import { parseConfig } from '@/lib/infra/config/config';
import { shareServices } from '@/lib/services';
import { EVENT_JOBS } from '@/lib/jobs/catalog';
import { OutboxRelay, URGENT_PATIENCE_MS } from '@/lib/jobs/outbox-relay';
import { deletePaste } from '@/lib/pastes/delete-paste';
import { MINUTE, SECOND } from '@/lib/shared/units/duration';
import { times } from '../support/client';
import { localServer } from '../support/local-server';
import { inProcessApp } from '../support/services';

const SIGNING_KEY = 'ab'.repeat(32);
const app = inProcessApp();
let api, inngest, relay;

const accepting = () => ({ json: { ids: [], status: 200, ok: true } });
const rows = (where) => app.prisma.outboxEvent.findMany({ where });
const sent = () =>
  api.requests.filter(({ url }) => url === '/e/event-key').flatMap(({ body }) => JSON.parse(body));
const engineFor = (id, events) =>
  new InngestTestEngine({ function: inngest.functions.find((fn) => fn.opts.id === id), events });

async function turn(afterMs = 0) {
  app.pass(afterMs);
  await relay.startDue();
  await relay.idle();
}

async function deleted() {
  const paste = await app.create('text');
  await deletePaste(app.services, paste.id, paste.deleteToken);
  return paste;
}

beforeEach(async () => {
  api = await localServer(accepting);
  vi.stubEnv('INNGEST_DEV', '1');
  const keys = { INNGEST_EVENT_KEY: 'event-key', INNGEST_SIGNING_KEY: SIGNING_KEY };
  inngest = connectInngest(
    app.services,
    parseConfig({ ...keys, INNGEST_BASE_URL: api.url }).inngest,
  );
  app.services.queue = inngest.queue;
  relay = new OutboxRelay(app.services);
  shareServices(app.services);
  onTestFinished(() => (app.services.shutdown.abort(), api.stop(), vi.restoreAllMocks()));
});

describe('the relay', () => {
  test('sends outbox ids and never a paste’s, and again whatever stays undone', async () => {
    const pastes = await times(120, () => app.create('text'));
    await turn();
    expect(sent().map(({ name, data }) => [name, data.ids.length])).toEqual(
      [100, 20].map((count) => ['pastewell/paste.created', count]),
    );
    for (const { id } of pastes) expect(JSON.stringify(sent())).not.toContain(id);

    expect((await engineFor('scan-paste', [sent()[0]]).execute()).result).toEqual({ done: 100 });
    await turn(10 * MINUTE - 1);
    expect(sent()).toHaveLength(2);
    await turn(1);
    expect(sent()[2].data.ids.sort()).toEqual(sent()[1].data.ids.sort());
  });

  test('loses nothing to an outage, and does not let a purge wait for its end', async () => {
    api.answer = () => ({ status: 401, json: { error: 'Event key not found', status: 401 } });
    await deleted();
    await turn();
    expect(await rows()).toMatchObject(Array(2).fill({ attempts: 0, deadAt: null }));
    await turn(URGENT_PATIENCE_MS);
    const [waiting] = await rows();
    expect(await rows()).toMatchObject([{ topic: 'paste.created', attempts: 0 }]);

    [api.answer, api.requests.length] = [accepting, 0];
    await turn(2 * SECOND);
    expect(sent()).toMatchObject([{ data: { ids: [waiting.id] } }]);
  });
});

describe('the functions', () => {
  test('are registered with their triggers, limits and failure handlers', async () => {
    void inngest.keepRegistered();
    await expect.poll(() => api.requests).toMatchObject([{ url: '/fn/register' }]);
    const { url, functions } = JSON.parse(api.requests[0].body);
    expect(url).toBe('http://localhost:3000/api/inngest');
    const named = Object.fromEntries(functions.map((fn) => [fn.id, fn]));
    for (const id of ['scan-paste', 'purge-cdn', 'sweep', 'orphans']) {
      expect(named[`pastewell-${id}`].concurrency.limit).toBeLessThanOrEqual(5);
      expect(named[`pastewell-${id}`].steps.step.retries.attempts).toBeGreaterThan(0);
      expect(named).toHaveProperty(`pastewell-${id}-failure`);
    }
    expect(named['pastewell-sweep'].triggers).toEqual([{ cron: '*/5 * * * *' }]);
  });

  test('sweep and collect orphans when those are due', async () => {
    await deleted();
    expect((await engineFor('sweep').execute()).result).toMatchObject({ erased: 1 });
    expect((await engineFor('orphans').execute()).result).toMatchObject({
      orphans: 0,
      halted: null,
    });
    app.pass(5 * MINUTE - 10 * SECOND);
    expect((await engineFor('sweep').execute()).result).toMatchObject({ erased: 0 });
    expect((await engineFor('orphans').execute()).result).toEqual({ skipped: 'not due' });
  });

  test('finish the rest when one event fails, and name no paste', async () => {
    const [poisoned] = await times(3, () => app.create('text'));
    vi.spyOn(EVENT_JOBS['paste.created'], 'run').mockImplementation(
      async (_services, { subjectId }) => {
        if (subjectId === poisoned.id) throw new Error(`No luck with ${subjectId}`);
      },
    );
    await turn();
    const { error } = await engineFor('scan-paste', sent()).execute();
    expect(error.message).toBe('1 of 3 failed. The first: No luck with [id]');
    expect(await rows()).toMatchObject([{ subjectId: poisoned.id, deadAt: null }]);
  });
});

describe('the endpoint', () => {
  function call(id, event, { key = SIGNING_KEY, ageMs = 0, method = 'POST' } = {}) {
    const ctx = { attempt: 0, run_id: 'run', stack: { current: 0, stack: [] } };
    const body = JSON.stringify(
      { ctx, event, events: [event], steps: {}, use_api: false, version: 2 },
      sortedKeys,
    );
    const time = Math.round((Date.now() - ageMs) / SECOND);
    const signature =
      key && `t=${time}&s=${createHmac('sha256', key).update(`${body}${time}`).digest('hex')}`;
    const headers = {
      Host: 'localhost:3000',
      'Content-Type': 'application/json',
      ...(key && { 'X-Inngest-Signature': signature }),
    };
    const url = `http://localhost:3000/api/inngest?fnId=pastewell-${id}&stepId=step`;
    return answerUnderNext(new Request(url, { method, headers, body }));
  }
  // What is signed is the canonical form of the JSON.
  const sortedKeys = (_name, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;

  test('runs a function only for a fresh signature by the right key, even with INNGEST_DEV set', async () => {
    await app.create('text');
    await turn();
    for (const wrong of [
      { key: null },
      { key: 'cd'.repeat(32) },
      { ageMs: 6 * MINUTE },
      { key: null, method: 'PUT' },
    ]) {
      expect((await call('scan-paste', sent()[0], wrong)).status).toBe(401);
    }
    expect([(await rows()).length, api.requests.length]).toEqual([1, 1]);
    expect((await call('scan-paste', sent()[0])).ok).toBe(true);
    expect(await rows()).toEqual([]);
  });

  test('lists as dead letters what a failed run left undone', async () => {
    await app.create('text');
    await turn();
    const error = { name: 'Error', message: 'It failed.' };
    const failed = {
      name: 'inngest/function.failed',
      data: { event: sent()[0], error, function_id: 'pastewell-scan-paste', run_id: 'run' },
    };
    expect((await call('scan-paste-failure', failed)).ok).toBe(true);
    expect(await rows()).toMatchObject([
      { runAt: null, deadAt: new Date(app.time), lastError: 'It failed.' },
    ]);
  });

  test('refuses a large body, and is closed unless Inngest is set up', async () => {
    expect((await call('sweep', { padding: 'x'.repeat(1 << 20) })).status).toBe(413);
    app.services.queue = null;
    expect((await call('sweep', {})).status).toBe(404);
  });
});
