import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Daemon, freePort } from './daemon.mjs';
import { findProgram } from './programs.mjs';

const SLOTS = 16_384;

/** With `tls`, the files of a key and its certificate, it also listens on `tlsPort`. */
export async function startRedis(folder, args = [], { tls } = {}) {
  fs.mkdirSync(folder, { recursive: true });
  const [port, tlsPort] = [await freePort(), tls && (await freePort())];
  if (tls) {
    const options = {
      port: tlsPort,
      'key-file': tls.key,
      'cert-file': tls.cert,
      'ca-cert-file': tls.cert,
      'auth-clients': 'no',
    };
    args = [
      ...args,
      ...Object.entries(options).flatMap(([name, value]) => [`--tls-${name}`, `${value}`]),
    ];
  }
  async function command(...words) {
    const cli = findProgram('redis-cli');
    return (await promisify(execFile)(cli, ['-p', port, ...words].map(String))).stdout.trim();
  }
  const daemon = await new Daemon({
    program: 'redis-server',
    args: ['--port', `${port}`, '--bind', '127.0.0.1', '--dir', folder, '--save', '', ...args],
    isReady: async () => (await command('PING')) === 'PONG',
  }).start();
  return Object.assign(daemon, { port, tlsPort, url: `redis://127.0.0.1:${port}`, command });
}

export async function startRedisCluster(folder, count = 3, { tls } = {}) {
  const nodes = [];
  for (let at = 0; at < count; at++) {
    const bus = `${await freePort()}`;
    const args = ['--cluster-enabled', 'yes', '--cluster-port', bus];
    if (tls) args.push('--tls-cluster', 'yes');
    const node = Object.assign(await startRedis(path.join(folder, `${at}`), args, { tls }), {
      bus,
    });
    const [first, next] = [at, at + 1].map((edge) => Math.floor((SLOTS * edge) / count));
    await node.command('CLUSTER', 'ADDSLOTSRANGE', first, next - 1);
    for (const other of nodes)
      await node.command('CLUSTER', 'MEET', '127.0.0.1', other.tlsPort ?? other.port, other.bus);
    nodes.push(node);
  }
  for (const node of nodes) {
    while (!(await node.command('CLUSTER', 'INFO')).includes('cluster_state:ok')) await sleep(100);
  }
  return {
    nodes,
    url: nodes.map(({ url }) => url).join(','),
    stop: () => Promise.all(nodes.map((node) => node.stop())),
  };
}
