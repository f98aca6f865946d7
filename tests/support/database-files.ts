import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { onTestFinished } from 'vitest';
import { clientOf } from './client';
import { remove, scratchFolder } from './data-dir';
import { startServer } from './server';

export const PAGE = 8192;

const filesUnder = (folder) =>
  fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => fs.statSync(path.join(folder, name)).isFile());

/** Every name under a folder, with the hash of each file. */
export function snapshotOf(folder) {
  const hashOf = (name) =>
    createHash('sha256')
      .update(fs.readFileSync(path.join(folder, name)))
      .digest('hex');
  return {
    names: fs.readdirSync(folder, { recursive: true }).sort(),
    hashes: Object.fromEntries(filesUnder(folder).map((name) => [name, hashOf(name)])),
  };
}

/** Those of `texts` that some file under the folder holds. */
export function foundUnder(folder, texts) {
  const found = new Set();
  for (const name of filesUnder(folder)) {
    const bytes = fs.readFileSync(path.join(folder, name));
    for (const text of texts) if (bytes.includes(text)) found.add(text);
  }
  return texts.filter((text) => found.has(text));
}

/** The server must be stopped. */
export async function withDatabase(dataDir, work) {
  const pglite = await PGlite.create(path.join(dataDir, 'db'));
  return work(async (sql) => (await pglite.query(sql)).rows).finally(() => pglite.close());
}

export function overwrite(file, position, bytes) {
  const descriptor = fs.openSync(file, 'r+');
  fs.writeSync(descriptor, bytes, 0, bytes.length, position);
  fs.closeSync(descriptor);
}

/** A copy that lasts for one test. */
export function copyOf(dataDir) {
  const copy = scratchFolder();
  onTestFinished(() => remove(copy));
  fs.cpSync(dataDir, copy, { recursive: true });
  return copy;
}

/** A server that lasts for one test. */
export async function serving(dataDir, env = {}) {
  const server = await startServer({ dataDir, env });
  onTestFinished(server.stop);
  return { server, client: clientOf(server) };
}
