// Against a real Inngest server, which no package offers. docs/developing.md says how to run this.
import { describe, expect, onTestFinished, test } from 'vitest';
import { query } from '../../scripts/stack/postgres.mjs';
import { clientOf } from '../support/client';
import { localServer } from '../support/local-server';
import { hasStack, realStack } from '../support/stack';

const { TEST_INNGEST_URL, TEST_INNGEST_EVENT_KEY, TEST_INNGEST_SIGNING_KEY } = process.env;
if (!TEST_INNGEST_URL)
  console.warn('Skipping the tests that need an Inngest server at TEST_INNGEST_URL.');

describe.runIf(hasStack && TEST_INNGEST_URL)('with a real Inngest server', () => {
  const stack = realStack();

  test(
    'a worker registers, and Inngest runs its scans, purges and sweeps',
    { timeout: 300_000 },
    async () => {
      // Refuses the first purge, so that Inngest has to retry.
      const cdn = await localServer(({ method }) => ({
        status: method !== 'PURGE' ? 410 : cdn.requests.length === 1 ? 500 : 200,
      }));
      const env = {
        ...(await stack.newInstallation()),
        INNGEST_BASE_URL: TEST_INNGEST_URL,
        INNGEST_EVENT_KEY: TEST_INNGEST_EVENT_KEY,
        INNGEST_SIGNING_KEY: TEST_INNGEST_SIGNING_KEY,
        ...{ CDN: 'varnish', VARNISH_URLS: cdn.url, CDN_CHECK_URL: cdn.url, SWEEP_INTERVAL: '1m' },
      };
      const origin = (port) => `http://127.0.0.1:${port}`;
      const worker = await stack.startInstance((port) => ({
        ...env,
        ROLE: 'worker',
        INNGEST_SERVE_ORIGIN: origin(port),
      }));
      const web = await stack.startInstance({ ...env, ROLE: 'web' });
      onTestFinished(() => (cdn.stop(), Promise.all([worker.stop(), web.stop()])));

      const client = clientOf(web);
      await client.remove(await client.create('text'));
      const ask = (sql) => () => query(env.DATABASE_URL, sql);
      const patiently = { timeout: 200_000, interval: 500 };
      // With a queue, only Inngest ever runs a scan or a sweep.
      await expect.poll(ask('SELECT topic FROM outbox'), patiently).toEqual([]);
      await expect
        .poll(ask('SELECT body_key FROM pastes'), patiently)
        .toEqual([{ body_key: null }]);
      expect(await ask("SELECT action FROM audit WHERE action ~ 'purge' ORDER BY at")()).toEqual([
        { action: 'purge-failed' },
        { action: 'purge' },
        { action: 'purge-confirmed' },
      ]);
      expect(worker.log()).not.toContain('took no events');
    },
  );
});
