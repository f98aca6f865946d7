import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { unpackEmptyDatabase } from '../../lib/infra/db/embedded/folder';

export const root = path.resolve(import.meta.dirname, '../..');

export function scratchFolder() {
  return fs.mkdtempSync(path.join(os.tmpdir(), 'pastewell-test-'));
}

export function remove(folder) {
  fs.rmSync(folder, { recursive: true, force: true });
}

export async function newDataDir(dataDir = scratchFolder()) {
  await unpackEmptyDatabase(path.join(dataDir, 'db'));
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
