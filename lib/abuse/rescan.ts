import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '@/lib/shared/units/duration';
import { scannersOf } from './scanners';
import type { AbuseServices } from './services';

/** Names the rules that pastes were scanned under, and how far a rescan under them has got. */
export const RESCAN_MARKER = 'rescan';

const BATCH = 500;
const MAX_BATCHES = 100;

interface Progress {
  rulesVersion: string;
  /** Pastes made since were scanned under these rules anyway. */
  began: number;
  /** The last paste that was queued. It is left out before the first, and null once all are. */
  last?: { at: number; id: string } | null;
}

interface Options {
  dryRun?: boolean;
  /** Starts over even though the rules are the same. */
  confirm?: boolean;
  signal?: AbortSignal;
}

/** After the rules change, queues the pastes of the last 30 days again, a batch at a time. */
export async function rescan(services: AbuseServices, { dryRun, confirm, signal }: Options = {}) {
  const { db } = services;
  const { rulesVersion } = scannersOf(services).own;
  const stored = JSON.parse((await db.readMarker(RESCAN_MARKER)) ?? 'null') as Progress | null;
  const progress: Progress =
    stored?.rulesVersion === rulesVersion && !confirm
      ? stored
      : { rulesVersion, began: services.now() };
  // Until there is a record, every paste has been scanned under the rules in hand.
  if (!stored && !confirm) progress.last = null;
  const save = () => db.writeMarker(RESCAN_MARKER, JSON.stringify(progress));
  if (progress !== stored && !dryRun) await save();

  let queued = 0;
  for (let batch = 0; batch < MAX_BATCHES && progress.last !== null && !dryRun; batch++) {
    // New pastes share the scanner, so no more is queued while the last batch is waiting.
    if (batch > 0) await sleep(2 * SECOND, undefined, { signal });
    if (await db.anyEventOlder('paste.rescan', new Date(services.now() - 2 * SECOND))) break;
    const from = progress.last && { at: new Date(progress.last.at), id: progress.last.id };
    const pastes = await db.recentPastes(from, new Date(progress.began), BATCH);
    await db.insertEvents(
      ['paste.rescan'],
      pastes.map(({ id }) => id),
      new Date(services.now()),
    );
    const last = pastes[BATCH - 1];
    progress.last = last ? { at: last.createdAt.getTime(), id: last.id } : null;
    queued += pastes.length;
    await save();
  }
  return { queued, unfinished: progress.last !== null };
}
