import { inPacedSteps } from '@/lib/infra/async/repeat';
import { MINUTE } from '@/lib/shared/units/duration';
import type { PasteServices } from '../services';
import { ENTRIES_PER_DELETE, indexPaste } from './entries';
import { forgetProgress, readProgress, saveProgress } from './progress';

const BATCH = 50;
/** What is left waits for the next run. */
const RUN_MS = 4 * MINUTE;
/** A store that fails as many as this is in trouble, and is left alone until the next run. */
const MAX_FAILURES = 20;

interface Options {
  dryRun?: boolean;
  /** Goes through all pastes again, and indexes any that have no entry. */
  confirm?: boolean;
  signal?: AbortSignal;
}

async function indexOldPastes(services: PasteServices, mayGoOn: () => boolean, options: Options) {
  const { db } = services;
  const counts = { indexed: 0, failed: 0 };
  let progress = await readProgress(services);
  while (progress !== 'done' && counts.failed < MAX_FAILURES && mayGoOn()) {
    options.signal?.throwIfAborted();
    const batch = await db.ownedPastesPast(progress, BATCH);
    const ids = batch.map(({ id }) => id);
    const indexed = await db.indexedAmong(ids);
    for (const paste of await db.findPastes(ids.filter((id) => !indexed.includes(id)))) {
      try {
        if (await indexPaste(services, paste, options.signal)) counts.indexed++;
      } catch {
        options.signal?.throwIfAborted();
        // Its own event is retried and says why it fails, and holds up no other paste.
        await db.insertEvents(['paste.searchable'], [paste.id], new Date(services.now()));
        counts.failed++;
      }
    }
    progress = batch[BATCH - 1] ?? 'done';
    await saveProgress(services, progress);
  }
  return { ...counts, unfinished: progress !== 'done' };
}

async function removeEntries({ db }: PasteServices, mayGoOn: () => boolean, options: Options) {
  const counts = { removed: 0, unfinished: true };
  let last = '';
  async function step() {
    const ids = [...new Set(await db.indexedAfter(last, ENTRIES_PER_DELETE))];
    counts.unfinished = ids.length > 0;
    if (counts.unfinished) await db.deleteEntries(ids);
    counts.removed += ids.length;
    last = ids.at(-1) ?? last;
    return counts.unfinished && mayGoOn();
  }
  await inPacedSteps(step, Infinity, options);
  return counts;
}

/** Brings the index into line with `SEARCH`: it adds the pastes that are missing, or empties it. */
export async function keepIndex(services: PasteServices, options: Options = {}) {
  const { config, db, load } = services;
  if (options.dryRun) {
    const unfinished = config.search
      ? (await readProgress(services)) !== 'done'
      : (await db.indexedAfter('', 1)).length > 0;
    return { unfinished };
  }
  const until = performance.now() + RUN_MS;
  const mayGoOn = () => performance.now() < until && !load.sheds('sweeps');
  if (options.confirm || !config.search) await forgetProgress(services);
  return (config.search ? indexOldPastes : removeEntries)(services, mayGoOn, options);
}
