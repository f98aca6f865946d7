// What `verify` checks before the bodies: that the tables are sound, and that no body has lost its row.
import { setTimeout as sleep } from 'node:timers/promises';
import type { StoredBlob } from '@/lib/infra/blobs/blob-store';
import { pasteIdOfBodyKey } from '@/lib/pastes/body/key';
import { SECOND } from '@/lib/shared/units/duration';
import type { BackupServices } from './services';

const BODIES_PER_STEP = 500;
/** A body is written before its row. A create that is under way has committed or failed by then. */
const CREATE_MS = 10 * SECOND;

export type CheckStep =
  | { table: string; faults: string[]; thorough: boolean }
  | { listed: number; rowless: string[] }
  | { skipped: 'citus' };

async function withoutRows({ db }: BackupServices, bodies: StoredBlob[]): Promise<StoredBlob[]> {
  const pastes = await db.findPastes(bodies.map(({ key }) => pasteIdOfBodyKey(key)));
  const ids = new Set(pastes.map(({ id }) => id));
  return bodies.filter(({ key }) => !ids.has(pasteIdOfBodyKey(key)));
}

async function checkBodies(services: BackupServices, bodies: StoredBlob[]): Promise<CheckStep> {
  const suspects = await withoutRows(services, bodies);
  const newest = Math.max(0, ...suspects.map(({ writtenAt }) => writtenAt.getTime()));
  const age = Math.max(0, services.now() - newest);
  // Nearly always, the row of a new body is there a moment later.
  let rowless = suspects;
  for (let waited = age; rowless.length > 0 && waited < CREATE_MS; waited += SECOND / 4) {
    await sleep(SECOND / 4);
    rowless = await withoutRows(services, rowless);
  }

  const keys = [];
  for (const { key } of rowless) {
    // A create that fails takes its body away again.
    const body = await services.blobs.open(key);
    body?.stream.destroy();
    if (body) keys.push(key);
  }
  return { listed: bodies.length, rowless: keys };
}

export async function* checkDatabase(services: BackupServices): AsyncIterable<CheckStep> {
  const { db, blobs, config } = services;
  if (!config.postgres) await db.forgetCachedPages();
  const tables = await db.tablesToCheck();
  if (!tables) yield { skipped: 'citus' };
  let isDamaged = false;
  for (const table of tables ?? []) {
    const check = await db.checkTable(table);
    isDamaged ||= check.faults.length > 0;
    yield { table, ...check };
  }
  if (isDamaged) return;

  let bodies: StoredBlob[] = [];
  for await (const body of blobs.list()) {
    // An upload that was given up can still be sent to its staging key.
    if (body.key.startsWith('staging/') || bodies.push(body) < BODIES_PER_STEP) continue;
    yield await checkBodies(services, bodies);
    bodies = [];
  }
  yield await checkBodies(services, bodies);
}
