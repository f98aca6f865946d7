// An embedded database takes seconds to make and migrate. Tests copy one made by the product itself.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { root } from './run.mjs';

function cacheName() {
  const { dependencies } = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));
  const hash = createHash('sha256').update(dependencies['@electric-sql/pglite']);
  const migrations = path.join(root, 'prisma/migrations');
  for (const file of fs.readdirSync(migrations, { recursive: true }).sort()) {
    if (file.endsWith('.sql'))
      hash.update(file).update(fs.readFileSync(path.join(migrations, file)));
  }
  return `db-${hash.digest('hex').slice(0, 12)}`;
}

export async function emptyDatabase() {
  const kept = path.join(root, 'node_modules/.cache/pastewell', cacheName());
  if (fs.existsSync(kept)) return kept;

  const dataDir = `${kept}-${process.pid}`;
  fs.mkdirSync(dataDir, { recursive: true });
  const workerData = { task: 'initialise', folder: path.join(dataDir, 'db') };
  await once(
    new Worker(path.join(root, 'dist/db-worker.js'), { workerData, execArgv: [] }),
    'exit',
  );
  // From a folder with no .env, which could name another database.
  execFileSync(process.execPath, [path.join(root, 'dist/cli.js'), 'migrate'], {
    cwd: dataDir,
    env: { DATA_DIR: dataDir },
    stdio: 'pipe',
  });
  try {
    fs.renameSync(path.join(dataDir, 'db'), kept);
  } catch {
    // Another test process got there first.
  }
  fs.rmSync(dataDir, { recursive: true });
  return kept;
}
