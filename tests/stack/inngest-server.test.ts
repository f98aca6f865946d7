// Against a real Inngest server, which no package offers. docs/developing.md says how to run this.
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { checkInngest } from '@/inngest/check';
import { parseConfig } from '@/lib/infra/config/config';
import { query } from '../../scripts/stack/postgres.mjs';
import { contract } from '../contract/contract';
import { accountsOf, answer, newName } from '../support/accounts';
import { clientOf, times } from '../support/client';
import { inngestGateway } from '../support/inngest-gateway';
import { localServer } from '../support/local-server';
import { startMailServer } from '../support/mail-server';
import { gate } from '../support/services';
import { hasStack, realStack } from '../support/stack';
import { streamsOf } from '../support/streams';

const { TEST_INNGEST_URL, TEST_INNGEST_PID } = process.env;
const KEYS = {
  INNGEST_BASE_URL: TEST_INNGEST_URL,
  INNGEST_EVENT_KEY: process.env.TEST_INNGEST_EVENT_KEY,
  INNGEST_SIGNING_KEY: process.env.TEST_INNGEST_SIGNING_KEY,
};
if (!TEST_INNGEST_URL)
  console.warn('Skipping the tests that need an Inngest server at TEST_INNGEST_URL.');

const STANDS_IN = /Inngest is not starting jobs/g;
const eventually = (read) => expect.poll(read, { timeout: 330_000, interval: 500 });

describe.runIf(hasStack && TEST_INNGEST_URL)('with a real Inngest server', () => {
  const stack = realStack();
  let gateway;
  beforeAll(async () => void (gateway = await inngestGateway()));
  afterAll(() => gateway.stop());

  const installed = async (env) => ({
    ...(await stack.newInstallation()),
    ...{ ...KEYS, INNGEST_SERVE_ORIGIN: gateway.url },
    ...env,
  });

  describe('the contract', () => {
    let shared;
    async function start(env) {
      const server = await stack.startInstance(await installed(env));
      gateway.add([server]);
      return server;
    }
    async function startShared(env) {
      shared = await stack.startSite(await installed(env));
      gateway.add(shared.apps);
      return shared;
    }
    contract(start, { startShared });

    describe('afterwards', () => {
      test('its jobs have been run by Inngest', () => {
        for (const job of ['scan-paste', 'purge-cdn', 'confirm-purge', 'index-paste'])
          expect(gateway.doneBy(job, shared.apps), job).toBeGreaterThan(0);
      });
    });
  });

  test('the check passes with the right keys, and names a wrong one', async () => {
    const check = (wrong) => {
      const config = parseConfig({ ...KEYS, ...wrong });
      return checkInngest(config, config.inngest);
    };
    await check();
    for (const name of ['INNGEST_EVENT_KEY', 'INNGEST_SIGNING_KEY'])
      await expect(check({ [name]: 'cd'.repeat(32) })).rejects.toThrow(name);
  });

  describe('a site with two workers', () => {
    const web = {};
    const client = clientOf(web);
    const { newAccount } = accountsOf({ server: web, client });
    const streams = streamsOf(web, client);
    let env, cdn, smtp, workers;
    let beforeMail = () => {};

    const sql = (text, ...values) => query(env.DATABASE_URL, text, values);
    const events = (where = 'true') => sql(`SELECT topic, attempts FROM outbox WHERE ${where}`);
    const doneBy = (job) => gateway.doneBy(job, workers);
    const overdue = () => sql("SELECT value FROM markers WHERE name = 'queue overdue'");

    async function startWorkers() {
      await Promise.all(workers?.map((worker) => worker.signal('SIGTERM')) ?? []);
      workers = await times(2, () => stack.startInstance({ ...env, ROLE: 'worker' }));
      gateway.add(workers);
    }

    async function askForReset() {
      const email = `${newName()}@mail.test`;
      await newAccount({ email });
      await answer(client.api('POST', 'password-resets', {}, { login: email }), 202);
      return () => smtp.sentTo(email);
    }

    async function sendThroughRequest() {
      const email = `${newName()}@mail.test`;
      const { headers } = await newAccount({ email });
      const link = await answer(client.api('POST', 'requests', headers, { title: 'A log' }), 201);
      await answer(client.send('POST', `/api/v1/requests/${link.id}/pastes`, {}, 'text'), 201);
      return () => smtp.sentTo(email);
    }

    beforeAll(async () => {
      // Refuses the first purge, so that it has to be retried.
      cdn = await localServer(({ method }) => ({
        status: method !== 'PURGE' ? 410 : cdn.requests.length === 1 ? 500 : 200,
      }));
      smtp = await startMailServer({ beforeAccepting: () => beforeMail() });
      const edge = { CDN: 'varnish', VARNISH_URLS: cdn.url, CDN_CHECK_URL: cdn.url };
      env = await installed({ ...edge, ...smtp.env });
      Object.assign(web, await stack.startInstance({ ...env, ROLE: 'web' }));
      await startWorkers();
    });
    afterAll(() => Promise.all([web, ...workers, cdn, smtp].map((part) => part.stop())));

    test('purges a deleted paste, though the first attempt fails', async () => {
      await client.remove(await client.create('text'));
      await eventually(events).toEqual([]);
      expect(await sql("SELECT action FROM audit WHERE action ~ 'purge' ORDER BY at")).toEqual(
        ['purge-failed', 'purge', 'purge-confirmed'].map((action) => ({ action })),
      );
      await expect.poll(() => ['purge-cdn', 'confirm-purge'].map(doneBy)).toEqual([1, 1]);
    });

    test('scans a live paste as it grows, and seals it when its time is up', async () => {
      const stream = await streams.start();
      await eventually(() => doneBy('seal-on-time')).toBe(1);
      const scans = doneBy('scan-paste');
      await answer(streams.append(stream, 0, 'one\n'));
      await eventually(() => doneBy('scan-paste')).toBeGreaterThan(scans);

      await sql('UPDATE pastes SET seal_at = now() WHERE id = $1', stream.id);
      await sql("UPDATE outbox SET run_at = now() WHERE topic = 'paste.live'");
      await eventually(() => ['seal-on-time', 'finish-sealing'].map(doneBy)).toEqual([2, 1]);
      expect((await client.raw(stream)).text).toBe('one\n');
    });

    test('indexes a paste for search', async () => {
      const { headers } = await newAccount();
      const { id } = await client.create('a needle in it', {}, headers);
      await eventually(() => doneBy('index-paste')).toBe(1);
      const { items } = await answer(client.api('GET', 'pastes?q=needle', headers));
      expect(items).toMatchObject([{ id }]);
    });

    test('tells the owner of a request link what has arrived', async () => {
      const mails = await sendThroughRequest();
      await eventually(() => doneBy('mail-received')).toBe(1);
      expect(mails()).toHaveLength(1);
    });

    test('sends a mail once that was refused at first', async () => {
      let attempts = 0;
      beforeMail = () => (++attempts === 1 ? Promise.reject(new Error('Try later')) : null);
      const mails = await askForReset();
      await eventually(() => doneBy('mail-reset-link')).toBe(1);
      expect([attempts, mails().length]).toEqual([2, 1]);
      expect(await events("topic = 'user.forgot-password'")).toEqual([]);
    });

    test('answers a call while its job goes on, and the job ends once', async () => {
      const slow = gate();
      beforeMail = () => slow.opened;
      const mails = await askForReset();
      await eventually(() => gateway.answersOf('mail-reset-link', workers)).toContainEqual({
        stillRunning: true,
      });
      slow.open();
      await eventually(() => events("topic = 'user.forgot-password'")).toEqual([]);
      expect(mails()).toHaveLength(1);
    });

    test('sweeps at a tick of the schedule', async () => {
      await client.remove(await client.create('text'));
      // Due at the next tick, and not overdue before it.
      await sql(
        "UPDATE job_leases SET finished_at = now() - interval '121 s' WHERE name = 'sweep'",
      );
      const earlier = gateway.answersOf('scheduled-jobs', workers).length;
      const sweeps = () => gateway.answersOf('scheduled-jobs', workers).slice(earlier);
      await eventually(() => sweeps().some(({ sweep }) => sweep?.erased > 0)).toBe(true);
      expect(await overdue()).toEqual([]);
    });

    const signal = (name) => () => process.kill(Number(TEST_INNGEST_PID), name);
    test.for([
      ['takes events and holds their runs', () => gateway.hold(), () => gateway.release(), true],
      ['is frozen', signal('SIGSTOP'), signal('SIGCONT'), TEST_INNGEST_PID],
    ])(
      'does the work while Inngest %s, and none of it again afterwards',
      async ([, stop, resume, isPossible], { skip }) => {
        if (!isPossible) skip('It needs the server’s process id in TEST_INNGEST_PID.');
        await sql("DELETE FROM markers WHERE name = 'queue overdue'");
        await startWorkers();
        stop();
        onTestFinished(resume);
        const mails = [await askForReset(), await sendThroughRequest()];
        await client.remove(await client.create('text'));
        await eventually(events).toEqual([]);
        expect(mails.map((sent) => sent().length)).toEqual([1, 1]);
        expect(await overdue()).toHaveLength(1);
        const logged = workers.map((worker) => worker.log().match(STANDS_IN)?.length ?? 0);
        expect(Math.max(...logged)).toBe(1);
        expect(doneBy('mail-reset-link')).toBe(0);

        resume();
        // Each worker takes a late call as the sign that Inngest is back.
        await eventually(() => workers.every((worker) => gateway.eventCallsTo(worker) > 0)).toBe(
          true,
        );
        mails.push(await askForReset());
        await eventually(() => doneBy('mail-reset-link')).toBe(1);
        await eventually(events).toEqual([]);
        expect(mails.map((sent) => sent().length)).toEqual([1, 1, 1]);
      },
    );
  });
});
