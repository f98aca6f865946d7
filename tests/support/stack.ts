// The production parts, each the real server, on loopback.
import path from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, vi } from 'vitest';
import { query } from '../../scripts/stack/postgres.mjs';
import { STACK_PROGRAMS } from '../../scripts/stack/programs.mjs';
import { startSite } from '../../scripts/stack/site.mjs';
import { startStores } from '../../scripts/stack/stores.mjs';
import { remove, scratchFolder } from './data-dir';
import { available, findProgram } from './programs';
import { freePort, startServer } from './server';

const missing = STACK_PROGRAMS.filter((name) => !findProgram(name));
export const hasStack = available(missing.join(', '), missing.length === 0);

/** Call at the top of a test file or suite. It is filled in before the first test. */
export function realStack(postgresOptions) {
  let installations = 0;
  const stack = {
    /** The settings of a new installation, with a database and a bucket of its own. */
    newInstallation: (bucket) => stack.install(`test${++installations}`, bucket),
    startInstance: (env, options) => startServer({ ...options, env, dataDir: stack.folder }),
    /** An instance of that installation with nothing cached, for one test. */
    async startWitness(env) {
      const witness = await stack.startInstance({ ...env, REDIS_URL: '', ROLE: 'web' });
      onTestFinished(witness.stop);
      return witness;
    },
    /** Two instances behind Varnish and the gateway, which a test client takes for one server. */
    async startSite(env, gatewayEnv) {
      const port = await freePort();
      const site = await startSite(
        path.join(stack.folder, `${port}`),
        port,
        (appPort, edge) => stack.startInstance({ ...edge, ...env }, { port: appPort }),
        gatewayEnv,
      );
      const joined = (stream) => () => site.apps.map((app) => app[stream]()).join('');
      const pid = site.apps.map((app) => app.pid);
      const purging =
        "SELECT topic FROM outbox WHERE topic = 'user.deleted' OR subject_id = $1 AND topic ~ 'ended|purged'";
      const untilPurged = ({ id }) =>
        vi.waitUntil(async () => (await query(env.DATABASE_URL, purging, [id])).length === 0, {
          timeout: 60_000,
          interval: 250,
        });
      return {
        ...site,
        pid,
        untilPurged,
        output: joined('output'),
        log: joined('log'),
        behindCdn: true,
      };
    },
  };
  beforeAll(async () => {
    stack.folder = scratchFolder();
    Object.assign(stack, await startStores(stack.folder, postgresOptions));
  });
  afterAll(async () => {
    await stack.stop();
    remove(stack.folder);
  });
  return stack;
}

export function untilJobsAreDone(databaseUrl) {
  const left = () => query(databaseUrl, 'SELECT topic, last_error FROM outbox LIMIT 5');
  return expect.poll(left, { timeout: 200_000, interval: 250 }).toEqual([]);
}
