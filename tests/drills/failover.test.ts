// Postgres under Patroni and etcd, on the files in deploy/patroni. Only `npm run drills` runs this.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { accepts, Daemon } from '../../scripts/stack/daemon.mjs';
import { ownFolder, query, UNPRIVILEGED } from '../../scripts/stack/postgres.mjs';
import { root } from '../support/data-dir';
import { available, findProgram } from '../support/programs';
import { freePort } from '../support/server';
import { hasStack, realStack } from '../support/stack';
import { FULL, report, seconds, startLoad, untilOtherJobsAreDone } from './load';

const PASSWORD = 'only-for-loopback';
const at = (port) => `127.0.0.1:${port}`;
const answers = async (port, address) => (await fetch(`http://${at(port)}${address}`)).ok;

async function started(options) {
  const daemon = await new Daemon(options).start();
  onTestFinished(() => daemon.stop());
  return daemon;
}

async function startEtcd(folder) {
  const [port, peer] = [await freePort(), `http://${at(await freePort())}`];
  const args = [
    ...['--data-dir', folder, '--initial-cluster', `default=${peer}`],
    ...['--listen-peer-urls', peer, '--initial-advertise-peer-urls', peer],
    ...[
      '--listen-client-urls',
      `http://${at(port)}`,
      '--advertise-client-urls',
      `http://${at(port)}`,
    ],
  ];
  await started({ program: 'etcd', args, isReady: () => answers(port, '/health') });
  return port;
}

async function startNode(folder, etcdPort, role) {
  ownFolder(folder);
  const [port, apiPort, file] = [
    await freePort(),
    await freePort(),
    path.join(folder, 'patroni.yml'),
  ];
  fs.copyFileSync(path.join(root, 'deploy/patroni/patroni.yml'), file);
  const env = {
    HOME: folder,
    PATRONI_NAME: path.basename(folder),
    PATRONI_ETCD3_HOSTS: at(etcdPort),
    PATRONI_RESTAPI_LISTEN: at(apiPort),
    PATRONI_RESTAPI_CONNECT_ADDRESS: at(apiPort),
    PATRONI_POSTGRESQL_LISTEN: at(port),
    PATRONI_POSTGRESQL_CONNECT_ADDRESS: at(port),
    PATRONI_POSTGRESQL_DATA_DIR: path.join(folder, 'data'),
    PATRONI_POSTGRESQL_BIN_DIR: path.dirname(findProgram('postgres')),
    PATRONI_SUPERUSER_PASSWORD: PASSWORD,
    PATRONI_REPLICATION_PASSWORD: PASSWORD,
  };
  // Patroni detaches Postgres from itself, so it is found by the file that it writes.
  let postmaster;
  const killPostgres = () =>
    postmaster && (process.kill(postmaster, 'SIGKILL'), (postmaster = null));
  const patroni = await started({
    program: 'patroni',
    args: [file],
    options: { ...UNPRIVILEGED, env },
    isReady: () => answers(apiPort, role),
  });
  postmaster = Number.parseInt(fs.readFileSync(path.join(folder, 'data/postmaster.pid'), 'utf8'));
  const kill = () => void (patroni.signal('SIGKILL'), killPostgres());
  onTestFinished(kill);
  return { port, apiPort, kill };
}

const canRun =
  FULL && hasStack && available('patroni and etcd', findProgram('patroni') && findProgram('etcd'));

describe.runIf(canRun)('under Patroni', { timeout: 400_000 }, () => {
  const stack = realStack();

  test('the primary dies, its synchronous standby takes over, and nothing is lost', async () => {
    const etcd = await startEtcd(path.join(stack.folder, 'etcd'));
    const first = await startNode(path.join(stack.folder, 'first'), etcd, '/primary');
    const second = await startNode(path.join(stack.folder, 'second'), etcd, '/synchronous');
    const port = await freePort();
    const nodes = {
      NODE1: at(first.port),
      NODE1_API_PORT: first.apiPort,
      NODE2: at(second.port),
      NODE2_API_PORT: second.apiPort,
    };
    await started({
      program: 'haproxy',
      args: ['-db', '-f', path.join(root, 'deploy/patroni/haproxy.cfg')],
      options: { env: { PRIMARY_ADDRESS: at(port), ...nodes } },
      isReady: () => accepts(port),
    });
    const DATABASE_URL = `postgres://postgres:${PASSWORD}@${at(port)}/postgres`;
    const standbys = () => query(DATABASE_URL, 'SELECT sync_state FROM pg_stat_replication');
    await expect.poll(standbys).toEqual([{ sync_state: 'sync' }]);

    const env = { ...(await stack.newInstallation()), DATABASE_URL };
    const site = await stack.startSite(env);
    const load = startLoad(site);
    onTestFinished(() => load.stop().then(site.stop));
    await load.anchorAtEdge();
    await load.seed(100);
    await load.untilHealthy();

    const killed = Date.now();
    first.kill();
    const resumed = await load.untilHealthy(killed);
    report(
      `primary killed: writes resumed after ${seconds(resumed - killed)}; ${load.summary(killed)}`,
    );
    expect(await answers(second.apiPort, '/primary')).toBe(true);

    await load.stop();
    await untilOtherJobsAreDone(DATABASE_URL);
    await load.audit(await stack.startWitness(env));
  });
});
