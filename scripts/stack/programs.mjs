import fs from 'node:fs';
import path from 'node:path';

/** Debian keeps Postgres off the PATH, in a folder for each version. */
function postgresFolders() {
  const versions = '/usr/lib/postgresql';
  if (!fs.existsSync(versions)) return [];
  const newestFirst = fs.readdirSync(versions).sort((a, b) => b - a);
  return newestFirst.map((version) => path.join(versions, version, 'bin'));
}

export function findProgram(...names) {
  const onPath = (process.env.PATH ?? '').split(path.delimiter);
  const folders = [...postgresFolders(), ...onPath, '/usr/sbin', '/usr/local/sbin'];
  const candidates = names.flatMap((name) => folders.map((folder) => path.resolve(folder, name)));
  return candidates.find((file) => fs.existsSync(file));
}

export const STACK_PROGRAMS = ['postgres', 'redis-server', 'minio', 'varnishd', 'haproxy'];
