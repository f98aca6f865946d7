import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { Daemon, freePort } from './daemon.mjs';
import { findProgram } from './programs.mjs';

/** Postgres refuses to run as root, so root runs it as nobody. */
export const UNPRIVILEGED = process.getuid?.() === 0 ? { uid: 65534, gid: 65534, cwd: '/' } : {};

export async function query(url, sql, parameters) {
  const client = new pg.Client(url).on('error', () => {});
  await client.connect();
  return (await client.query(sql, parameters).finally(() => client.end())).rows;
}

export function ownFolder(folder) {
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (UNPRIVILEGED.uid) fs.chownSync(folder, UNPRIVILEGED.uid, UNPRIVILEGED.gid);
}

/** Makes the cluster in `folder` if there is none: an empty one, or a standby of `replicaOf`. */
export async function startPostgres(folder, { replicaOf, settings = [] } = {}) {
  const run = (program, ...args) => promisify(execFile)(findProgram(program), args, UNPRIVILEGED);
  if (!fs.existsSync(path.join(folder, 'PG_VERSION'))) {
    ownFolder(folder);
    const common = ['-D', folder, '--no-sync'];
    if (replicaOf)
      await run('pg_basebackup', ...common, '-R', '-c', 'fast', '-d', replicaOf.urlOf());
    else
      await run(
        'initdb',
        ...common,
        '-U',
        'postgres',
        '-A',
        'trust',
        '-E',
        'UTF8',
        '--locale=C.UTF-8',
      );
  }

  const port = await freePort();
  const urlOf = (database = 'postgres') => `postgres://postgres@127.0.0.1:${port}/${database}`;
  const all = [
    `port=${port}`,
    'listen_addresses=127.0.0.1',
    'unix_socket_directories=',
    ...settings,
  ];
  const daemon = await new Daemon({
    program: 'postgres',
    args: ['-D', folder, ...all.flatMap((setting) => ['-c', setting])],
    options: UNPRIVILEGED,
    isReady: () => query(urlOf(), 'SELECT 1'),
  }).start();

  async function createDatabase(name) {
    const found = await query(urlOf(), 'SELECT 1 FROM pg_database WHERE datname = $1', [name]);
    if (found.length === 0) await query(urlOf(), `CREATE DATABASE ${pg.escapeIdentifier(name)}`);
    return urlOf(name);
  }
  // Unlike SIGKILL, this gives back its shared memory.
  const stop = (signal = 'SIGQUIT') => Daemon.prototype.stop.call(daemon, signal);
  return Object.assign(daemon, { port, urlOf, createDatabase, stop });
}
