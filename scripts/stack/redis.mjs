import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Daemon, freePort } from './daemon.mjs';
import { findProgram } from './programs.mjs';

const SLOTS = 16_384;

export async function startRedis(folder, args = []) {
  fs.mkdirSync(folder, { recursive: true });
  const port = await freePort();
  async function command(...words) {
    const cli = findProgram('redis-cli');
    return (await promisify(execFile)(cli, ['-p', port, ...words].map(String))).stdout.trim();
  }
  const daemon = await new Daemon({
    program: 'redis-server',
    args: ['--port', `${port}`, '--bind', '127.0.0.1', '--dir', folder, '--save', '', ...args],
    isReady: async () => (await command('PING')) === 'PONG',
  }).start();
  return Object.assign(daemon, { port, url: `redis://127.0.0.1:${port}`, command });
}

export async function startRedisCluster(folder, count = 3) {
  const nodes = [];
  for (let at = 0; at < count; at++) {
    const bus = `${await freePort()}`;
    const args = ['--cluster-enabled', 'yes', '--cluster-port', bus];
    const node = Object.assign(await startRedis(path.join(folder, `${at}`), args), { bus });
    const [first, next] = [at, at + 1].map((edge) => Math.floor((SLOTS * edge) / count));
    await node.command('CLUSTER', 'ADDSLOTSRANGE', first, next - 1);
    for (const other of nodes)
      await node.command('CLUSTER', 'MEET', '127.0.0.1', other.port, other.bus);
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
