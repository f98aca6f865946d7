// Each server is killed, and then frozen, under load. The job queue is an instance with ROLE=worker.
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ADMIN, clientOf } from '../support/client';
import { startServer } from '../support/server';
import { hasStack, realStack } from '../support/stack';
import { FULL, report, seconds, startLoad, untilOtherJobsAreDone } from './load';

/** Only the full length outlasts the time limits, and so opens the breakers. */
const OUTAGE_MS = FULL ? 20_000 : 1500;

/** Gives an instance the controls of the other servers. */
function asDaemon(app) {
  return {
    signal: (name) => void process.kill(app.pid, name),
    stop: () => app.stop(),
    start: async () =>
      Object.assign(
        app,
        await startServer({ env: app.settings, port: app.port, dataDir: app.dataDir }),
      ),
  };
}

describe.runIf(hasStack)('under load', () => {
  const stack = realStack();
  let env, site, worker, load;

  beforeAll(async () => {
    env = { ...(await stack.newInstallation()), SWEEP_INTERVAL: '2s' };
    site = await stack.startSite({ ...env, ROLE: 'web' });
    const { PORT: _port, ...shared } = site.apps[0].settings;
    worker = await stack.startInstance({ ...shared, ROLE: 'worker' });
    load = startLoad(site);
    await load.anchorAtEdge();
    await load.untilHealthy();
  });
  afterAll(() => load.stop().then(() => Promise.all([site.stop(), worker.stop()])));

  const servers = {
    'an instance': () => asDaemon(site.apps[0]),
    Redis: () => stack.redis,
    S3: () => stack.minio,
    Postgres: () => stack.postgres,
    'the job queue': () => asDaemon(worker),
  };
  const faults = {
    killed: [(server) => server.stop('SIGKILL'), (server) => server.start()],
    frozen: [(server) => server.signal('SIGSTOP'), (server) => server.signal('SIGCONT')],
  };
  const drills = Object.keys(servers).flatMap((name) =>
    Object.keys(faults).map((fault) => [name, fault]),
  );

  test.each(drills)('%s is %s, and all recovers unaided', async (name, fault) => {
    const [server, [harm, heal], began] = [servers[name](), faults[fault], Date.now()];
    await harm(server);
    await sleep(OUTAGE_MS);
    await heal(server);
    const healed = Date.now();
    const recovered = await load.untilHealthy(healed);

    report(
      `${name} ${fault}: last failure ${seconds(recovered - healed)} after it was back; ${load.summary(began)}`,
    );
    expect(load.violations).toEqual([]);
    if (name === 'Redis' || name === 'the job queue') expect(load.failuresSince(began)).toEqual([]);
  });

  test('afterwards every job has run, and every paste is as it was acknowledged', async () => {
    await load.stop();
    await untilOtherJobsAreDone(env.DATABASE_URL);
    expect((await clientOf(worker).get('/metrics', ADMIN)).text).toContain('pastewell_');
    await load.audit(await stack.startWitness(env));
    report(load.checked());
  });
});
