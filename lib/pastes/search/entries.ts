// An entry is made by a job, and stays until its paste's body is erased. Whether the paste may be
// found is decided from its row at each search, so an ending and its undoing change nothing here.
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { OutboxEvent, Paste } from '@/lib/infra/db/database';
import { bodyStart } from '../body/read';
import { isUnsealed } from '../body/stream';
import type { PasteServices } from '../services';
import { isErased } from '../state';
import { forgetProgress } from './progress';
import { isSearchable, namesOf, textsOf } from './searched-text';
import { entryParts } from './terms';
import { withoutCodes, wordsIn } from './words';

export const ENTRIES_PER_DELETE = 100;
/** About a millisecond's worth, after which requests get a turn. */
const WORDS_PER_TURN = 4000;

async function wordsOf(services: PasteServices, paste: Paste): Promise<Set<string>> {
  const texts = namesOf(paste);
  const read = textsOf(paste, (file, limit) =>
    bodyStart(services, file, limit, { uncached: true }),
  );
  for await (const { text } of read) texts.push(withoutCodes(text));
  const words = new Set<string>();
  let seen = 0;
  for (const word of wordsIn(texts.join('\n'))) {
    words.add(word);
    if (++seen % WORDS_PER_TURN === 0) await nextTurn();
  }
  return words;
}

/** Few writes are made at once, and each rests for as long as it took, so that requests come first. */
function inTurn<T>(services: PasteServices, write: () => Promise<T>): Promise<T> {
  return services.pastes.search.writes(async () => {
    const started = performance.now();
    const result = await write();
    await sleep(performance.now() - started);
    return result;
  });
}

/** False if it is not one to index. Completing, sealing, claiming and restoring each ask again. */
export async function indexPaste(services: PasteServices, paste: Paste, signal?: AbortSignal) {
  if (!isSearchable(paste) || paste.pending || isUnsealed(paste)) return false;
  if (paste.endReason || isErased(paste)) return false;
  const parts = entryParts(paste.ownerId, paste, await wordsOf(services, paste));
  const position = { id: paste.id, at: paste.createdAt };
  for (const { part, terms } of parts) {
    signal?.throwIfAborted();
    if (!(await inTurn(services, () => services.db.insertEntryPart(position, part, terms))))
      return false;
  }
  return true;
}

/** The job behind `paste.searchable`. */
export async function indexNewPaste(
  services: PasteServices,
  { subjectId }: OutboxEvent,
  signal?: AbortSignal,
): Promise<void> {
  // The index now lacks a paste, however soon search is turned on again.
  if (!services.config.search) return forgetProgress(services);
  await services.pastes.search.pastesInHand(async () => {
    signal?.throwIfAborted();
    const [paste] = await services.db.findPastes([subjectId]);
    if (paste) await indexPaste(services, paste, signal);
  });
}

/** For pastes that a sweep has claimed, after which no part can be added. */
export async function eraseEntries({ db }: PasteServices, pastes: Pick<Paste, 'id' | 'ownerId'>[]) {
  const ids = pastes.filter(({ ownerId }) => ownerId !== null).map(({ id }) => id);
  for (let at = 0; at < ids.length; at += ENTRIES_PER_DELETE)
    await db.deleteEntries(ids.slice(at, at + ENTRIES_PER_DELETE));
}
