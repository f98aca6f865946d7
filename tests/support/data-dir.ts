import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Worker } from 'node:worker_threads';

export const root = path.resolve(import.meta.dirname, '../..');

export function scratchFolder() {
  return fs.mkdtempSync(path.join(os.tmpdir(), 'pastewell-test-'));
}

export function remove(folder) {
  fs.rmSync(folder, { recursive: true, force: true });
}

/** An empty, unmigrated database, made once by the product's own code since that takes seconds. */
async function emptyDatabase() {
  const manifest = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));
  const version = manifest.dependencies['@electric-sql/pglite'];
  const kept = path.join(root, 'node_modules/.cache/pastewell', `empty-db-${version}`);
  if (fs.existsSync(kept)) return kept;

  const folder = `${kept}-${process.pid}`;
  fs.mkdirSync(path.dirname(kept), { recursive: true });
  const workerData = { task: 'initialise', folder };
  await once(
    new Worker(path.join(root, 'dist/db-worker.js'), { workerData, execArgv: [] }),
    'exit',
  );
  // Another test process may have got there first.
  await fs.promises.rename(folder, kept).catch(() => remove(folder));
  return kept;
}

export async function newDataDir(dataDir = scratchFolder()) {
  fs.cpSync(await emptyDatabase(), path.join(dataDir, 'db'), { recursive: true });
  return dataDir;
}

/** The files that hold bodies, optionally those of one paste. */
export function bodyFiles(dataDir, id = '') {
  const bodies = path.join(dataDir, 'bodies');
  return fs
    .readdirSync(bodies, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.includes(`${id}.`))
    .map((name) => path.join(bodies, name));
}
