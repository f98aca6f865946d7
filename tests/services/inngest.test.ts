// The functions through Inngest's test engine and its signed endpoint. A local server stands for
// its API; tests/stack/inngest-server.test.ts uses a real one.
import { createHash, createHmac } from 'node:crypto';
import { InngestTestEngine } from '@inngest/test';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { Calls } from '@/inngest/calls';
import { checkInngest } from '@/inngest/check';
import { connectInngest } from '@/inngest/queue';
import { answerUnderNext } from '@/lib/http/under-next';
import { parseConfig } from '@/lib/infra/config/config';
import { createLogger } from '@/lib/infra/log/log';
import { shareServices } from '@/lib/services';
import { EVENT_JOBS, SCHEDULED_JOBS } from '@/lib/jobs/catalog';
import { runIfDue } from '@/lib/jobs/scheduled-jobs';
import { deletePaste } from '@/lib/pastes/delete-paste';
import { HOUR, MINUTE, SECOND } from '@/lib/shared/units/duration';
import { times } from '../support/client';
import { localServer } from '../support/local-server';
import { gate, inProcessApp } from '../support/services';

const SIGNING_KEY = 'ab'.repeat(32);
const KEYS = { INNGEST_EVENT_KEY: 'event-key', INNGEST_SIGNING_KEY: SIGNING_KEY };
const app = inProcessApp();
let api, inngest, lines;

const accepting = () => ({ json: { ids: [], status: 200, ok: true } });
const rows = (where) => app.prisma.outboxEvent.findMany({ where });
const sent = () =>
  api.requests.filter(({ url }) => url === '/e/event-key').flatMap(({ body }) => JSON.parse(body));
const overdue = () => app.db.readMarker('queue overdue');
const warnings = () => lines.filter((line) => line.includes('Inngest is not starting jobs'));
const isoNow = () => new Date(app.time).toISOString();

/** A call from Inngest. */
const run = (id, { functions } = inngest) =>
  new InngestTestEngine({ function: functions.find((fn) => fn.opts.id === id) }).execute();

function newWorker(answerWithinMs = HOUR) {
  app.restart({ log: createLogger('warn', { write: (line) => lines.push(line) }) });
  const { services } = app;
  const settings = parseConfig({ ...KEYS, INNGEST_BASE_URL: api.url }).inngest;
  const worker = connectInngest(services, settings, new Calls(answerWithinMs));
  services.queue = worker.queue;
  onTestFinished(() => services.shutdown.abort());
  return worker;
}

async function turn(afterMs = 0, { queue } = inngest) {
  app.pass(afterMs);
  await queue.relay.startDue();
  await queue.relay.idle();
}

/** Makes events due, and gives the mock that stands for their job. */
async function due(topic, count = 1) {
  const subjects = Array.from({ length: count }, (_, at) => `subject${at}`);
  await app.db.insertEvents([topic], subjects, new Date(app.time));
  return vi.spyOn(EVENT_JOBS[topic], 'run').mockResolvedValue();
}

/** The worker's turn after this long finds the database down. */
async function outage(ms) {
  vi.spyOn(app.services.db, 'anyEventDue').mockRejectedValueOnce(new Error('Down'));
  await expect(turn(ms)).rejects.toThrow('Down');
}

async function deleted() {
  const paste = await app.create('text');
  await deletePaste(app.services, paste.id, paste.deleteToken);
}

beforeEach(async () => {
  [api, lines] = [await localServer(accepting), []];
  vi.stubEnv('INNGEST_DEV', '1');
  inngest = newWorker();
  shareServices(app.services);
  onTestFinished(() => (api.stop(), vi.restoreAllMocks()));
});

describe('an event', () => {
  test('waits for one call, which all workers ask for under one id and with no data', async () => {
    const pastes = await times(3, () => app.create('text'));
    await turn();
    await turn(SECOND);
    await turn(0, newWorker());
    const { id } = sent()[0];
    expect(sent()).toMatchObject(Array(2).fill({ id, name: 'pastewell/paste.created' }));
    expect(sent()[0].data).toEqual({});
    for (const paste of pastes) expect(JSON.stringify(sent())).not.toContain(paste.id);

    expect((await run('scan-paste')).result).toEqual({ done: 3 });
    expect([await rows(), await overdue()]).toEqual([[], null]);
  });

  test('that only writes a log line costs no run, and does not wait for one', async () => {
    const job = await due('audit.recorded');
    await turn();
    expect([job.mock.calls.length, sent(), await overdue()]).toEqual([1, [], null]);
  });

  test('is run once, by rival calls, an overdue worker and a late call between them', async () => {
    const [started, finished] = [gate(), gate()];
    const job = await due('paste.stored');
    job.mockImplementation(() => (started.open(), finished.opened));
    const other = newWorker();
    const calls = [run('replicate-body'), run('replicate-body', other)];
    await started.opened;
    app.pass(4 * MINUTE);
    await other.queue.relay.startDue();
    finished.open();
    await Promise.all([...calls, other.queue.idle(), inngest.queue.idle()]);
    expect((await run('replicate-body')).result).toEqual({ done: 0 });
    expect([job.mock.calls.length, await rows()]).toEqual([1, []]);
  });

  test('outlasts its call, which is answered meanwhile', async () => {
    const [started, finished] = [gate(), gate()];
    (await due('check.clamd')).mockImplementation(() => (started.open(), finished.opened));
    inngest = newWorker(1);
    expect((await run('check-with-clamd')).result).toEqual({ stillRunning: true });
    await started.opened;
    finished.open();
    await inngest.queue.idle();
    expect(await rows()).toEqual([]);
  });

  test('is tried 10 times, however often Inngest calls, and names no paste to it', async () => {
    const [poisoned] = await times(3, () => app.create('text'));
    const job = vi.spyOn(EVENT_JOBS['paste.created'], 'run');
    job.mockImplementation(async (_services, { subjectId }) => {
      if (subjectId === poisoned.id) throw new Error(`No luck with ${subjectId}`);
    });
    const { error } = await run('scan-paste');
    expect(error.message).toBe('1 of 3 failed. The first: No luck with [id]');
    expect((await run('scan-paste')).result).toEqual({ done: 0 });
    for (let calls = 0; calls < 12; calls++) {
      app.pass(10 * MINUTE);
      await run('scan-paste');
    }
    expect(job).toHaveBeenCalledTimes(2 + 10);
    expect(await rows()).toMatchObject([{ attempts: 10, runAt: null, deadAt: expect.any(Date) }]);
  });

  test('is left for another worker by a call that comes during shutdown', async () => {
    const job = await due('user.forgot-password');
    app.services.shutdown.abort();
    expect((await run('mail-reset-link')).result).toEqual({ done: 0 });
    expect([job.mock.calls, await rows()]).toMatchObject([[], [{ attempts: 0 }]]);
  });

  test('that has no room yet follows without another call, within the topic’s limit', async () => {
    const finished = gate();
    const job = await due('check.clamd', 6);
    job.mockReturnValue(finished.opened);
    const { relay } = inngest.queue;
    await times(2, () => relay.startTopic('check.clamd'));
    expect(job).toHaveBeenCalledTimes(EVENT_JOBS['check.clamd'].atOnce);
    finished.open();
    await relay.idle();
    await relay.topUp();
    await relay.idle();
    expect([await rows(), sent(), await overdue()]).toEqual([[], [], null]);
  });
});

describe('while Inngest starts nothing', () => {
  test.each([
    ['paste.stored', 3 * MINUTE],
    ...['paste.created', 'paste.live', 'paste.ended', 'user.forgot-password'].map((topic) => [
      topic,
      20 * SECOND,
    ]),
  ])('%s is asked for again, and run here after %i ms', async (topic, patienceMs) => {
    const job = await due(topic);
    await turn();
    await turn(patienceMs - 1);
    expect(new Set(sent().map(({ id }) => id)).size).toBe(2);
    expect([job.mock.calls.length, await overdue()]).toEqual([0, null]);
    await turn(1);
    expect([job.mock.calls.length, await overdue()]).toEqual([1, isoNow()]);
  });

  test('later events do not wait, and that is logged once and marked once a minute', async () => {
    await due('paste.created');
    await turn();
    await turn(20 * SECOND);
    const first = isoNow();
    for (const [afterMs, isMarked] of [
      [MINUTE - 1, false],
      [1, true],
    ]) {
      await due('paste.stored');
      await turn(afterMs);
      expect([await rows(), await overdue()]).toEqual([[], isMarked ? isoNow() : first]);
    }
    expect([sent().length, warnings().length]).toEqual([1, 1]);
  });

  test.each([
    ['ten minutes', async () => app.pass(10 * MINUTE)],
    ['a late call', () => run('scan-paste')],
  ])('it is given another chance after %s', async (_, meanwhile) => {
    await due('paste.created');
    await turn();
    await turn(20 * SECOND);
    await meanwhile();
    await due('paste.created');
    await turn();
    expect([sent().length, (await rows()).length]).toEqual([2, 1]);
    await turn(20 * SECOND);
    expect([await rows(), warnings().length]).toEqual([[], 1]);
  });

  test('its refusals use up no attempts, and a purge does not wait for their end', async () => {
    api.answer = ({ url }) => ({ status: 401, json: { error: `No key in ${url}`, status: 401 } });
    await deleted();
    await turn();
    expect(await rows()).toMatchObject(Array(2).fill({ attempts: 0, deadAt: null }));
    await turn(20 * SECOND);
    expect(await rows()).toEqual([]);
    expect(lines.join()).toContain('Set INNGEST_EVENT_KEY');
    expect(lines.join()).not.toContain('event-key');
  });

  test('it is not blamed for what fell due while no worker was up', async () => {
    await due('paste.stored');
    await turn(HOUR);
    expect([await rows(), await overdue(), warnings()]).toEqual([[], null, []]);
  });

  test('it is not blamed for what waited while the database was down', async () => {
    await due('paste.created');
    await turn();
    await outage(30 * SECOND);
    await turn(2 * SECOND);
    expect([await rows(), await overdue(), warnings()]).toEqual([[], null, []]);
  });
});

describe('the schedule', () => {
  const named = (name) => SCHEDULED_JOBS.find((job) => job.name === name);
  /** Whether the worker's own turn runs the job. */
  async function runsHere(name, afterMs) {
    app.pass(afterMs);
    const job = { ...named(name), run: vi.fn(async () => ({})) };
    await runIfDue(app.services, job);
    return job.run.mock.calls.length === 1;
  }

  test('is one function that ticks every 5 minutes, and Inngest retries no function', async () => {
    void inngest.keepRegistered();
    await expect.poll(() => api.requests).toMatchObject([{ url: '/fn/register' }]);
    const { url, functions } = JSON.parse(api.requests[0].body);
    expect(url).toBe('http://localhost:3000/api/inngest');
    const triggers = functions.flatMap((fn) => fn.triggers);
    expect(triggers.filter(({ cron }) => cron)).toEqual([{ cron: '*/5 * * * *' }]);
    expect(triggers.filter(({ event }) => event)).toHaveLength(Object.keys(EVENT_JOBS).length - 1);
    for (const fn of functions) expect(fn.steps.step.retries).toEqual({ attempts: 0 });
  });

  test('sweeps and collects orphans when those are due', async () => {
    await deleted();
    const tick = async () => (await run('scheduled-jobs')).result;
    expect(await tick()).toMatchObject({ sweep: { erased: 1 }, orphans: { halted: null } });
    app.pass(5 * MINUTE - 10 * SECOND);
    expect(await tick()).toMatchObject({ sweep: { erased: 0 }, orphans: { skipped: 'not due' } });
  });

  test('leaves to the workers a job that is due more often than it ticks', async () => {
    expect((await run('scheduled-jobs')).result).not.toHaveProperty('search-index');
    for (const afterMs of [0, MINUTE]) expect(await runsHere('search-index', afterMs)).toBe(true);
    expect(await overdue()).toBeNull();
  });

  test('once it stops, a job is run here 3 minutes late, and then on time until it is back', async () => {
    await run('scheduled-jobs');
    expect(await runsHere('sweep', 8 * MINUTE - 1)).toBe(false);
    expect(await runsHere('sweep', 1)).toBe(true);
    expect(await runsHere('sweep', 5 * MINUTE)).toBe(true);
    expect([await overdue(), warnings().length]).toEqual([isoNow(), 1]);
    await run('scheduled-jobs');
    expect(await runsHere('sweep', 5 * MINUTE)).toBe(false);
  });

  test('is not blamed for a tick that came while the database was down', async () => {
    await run('scheduled-jobs');
    await outage(5 * MINUTE);
    expect([await runsHere('sweep', 3 * MINUTE), await overdue()]).toEqual([true, null]);
  });

  test('is not blamed for a job that is overdue because it fails', async () => {
    await run('scheduled-jobs');
    app.pass(5 * MINUTE);
    vi.spyOn(named('sweep'), 'run').mockRejectedValue(new Error('No luck.'));
    expect((await run('scheduled-jobs')).error.message).toBe('sweep failed: No luck.');
    expect([await runsHere('sweep', 3 * MINUTE), await overdue()]).toEqual([true, null]);
  });
});

describe('the check', () => {
  const token = `signkey-prod-${createHash('sha256').update(SIGNING_KEY, 'hex').digest('hex')}`;
  function check(more) {
    const keys = { ...KEYS, INNGEST_SIGNING_KEY: `signkey-prod-${SIGNING_KEY}` };
    const config = parseConfig({ ...keys, INNGEST_BASE_URL: api.url, ...more });
    return checkInngest(config, config.inngest);
  }
  beforeEach(() => {
    api.answer = ({ url, headers }) =>
      url === '/e/event-key' || headers.authorization === `Bearer ${token}`
        ? accepting()
        : { status: 401, json: { error: `No such key in ${url}`, status: 401 } };
  });

  test('sends an event that no function hears, and registers nothing', async () => {
    await check();
    expect(api.requests.map(({ method }) => method)).toEqual(['POST', 'GET']);
    const heard = inngest.functions.flatMap((fn) => fn.opts.triggers).map(({ event }) => event);
    expect(heard).toContain('pastewell/paste.created');
    expect(heard).not.toContain(sent()[0].name);
  });

  test.each([
    ['INNGEST_EVENT_KEY', 'another-key'],
    ['INNGEST_SIGNING_KEY', 'cd'.repeat(32)],
    ['INNGEST_SIGNING_KEY', 'not-hex'],
  ])('names %s when it is %s, and does not quote it', async (name, value) => {
    const { message } = await check({ [name]: value }).catch((error) => error);
    expect(message).toContain(name);
    expect(message).not.toContain(value);
  });

  test('names the address when nothing answers there, or something else does', async () => {
    await Promise.all(
      [() => null, () => ({ body: '<html>' })].map(async (answer) => {
        const other = await localServer(answer);
        onTestFinished(other.stop);
        await expect(check({ INNGEST_BASE_URL: other.url })).rejects.toThrow('INNGEST_BASE_URL');
      }),
    );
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

  test('answers while uploads hold all the memory that they may', async () => {
    await due('paste.created');
    await turn();
    vi.spyOn(app.services.budgets.uploadBytes, 'take').mockImplementation(() => {
      throw new Error('The budget is used up.');
    });
    expect((await call('scan-paste', sent()[0])).ok).toBe(true);
    expect(await rows()).toEqual([]);
  });

  test('refuses a large body, and is closed unless Inngest is set up', async () => {
    expect((await call('scheduled-jobs', { padding: 'x'.repeat(1 << 20) })).status).toBe(413);
    app.services.queue = null;
    expect((await call('scheduled-jobs', {})).status).toBe(404);
  });
});
