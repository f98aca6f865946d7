// Pages through several lists of pastes as one. Each of them is newest first, and so is the result.
import type { PasteList, PasteMetadata } from '@/lib/shared/api/api-types';

/** A page is filled to at least this, unless the lists end. */
const FEWEST = 20;

type Load = (cursor: string) => Promise<PasteList>;

interface Progress {
  /** Null once the list has ended. */
  cursor: string | null;
  /** Loaded, and not yet shown. */
  waiting: PasteMetadata[];
}

const timeOf = ({ createdAt }: PasteMetadata) => Date.parse(createdAt);

/** Whatever else the list holds is no newer than this. */
function reachOf({ cursor, waiting }: Progress): number {
  if (cursor === null) return -Infinity;
  const last = waiting.at(-1);
  return last ? timeOf(last) : Infinity;
}

/** A paste that is in several lists is given once, as the first of them has it. */
function newerThan(time: number, lists: Progress[]): PasteMetadata[] {
  const pastes = new Map<string, PasteMetadata>();
  for (const paste of lists.flatMap(({ waiting }) => waiting))
    if (timeOf(paste) > time && !pastes.has(paste.id)) pastes.set(paste.id, paste);
  return [...pastes.values()].sort((a, b) => timeOf(b) - timeOf(a));
}

/** A paste waits until every list has been read past it, so none comes twice or out of order. */
export async function mergedPage(loads: Load[], cursor: string): Promise<PasteList> {
  const saved = cursor ? (JSON.parse(cursor) as Progress[]) : [];
  const lists = loads.map((load, at) => ({ load, cursor: '', waiting: [], ...saved[at] }));
  const reach = () => Math.max(...lists.map(reachOf));
  let indexing: PasteList['indexing'];

  async function advance(list: Progress & { load: Load }): Promise<void> {
    const page = await list.load(list.cursor ?? '');
    list.cursor = page.nextCursor;
    list.waiting.push(...page.items);
    indexing ??= page.indexing;
  }

  while (reach() > -Infinity && newerThan(reach(), lists).length < FEWEST)
    await Promise.all(lists.filter((list) => reachOf(list) === reach()).map(advance));

  const rest = lists.map(({ cursor, waiting }) => ({
    cursor,
    waiting: waiting.filter((paste) => timeOf(paste) <= reach()),
  }));
  const nextCursor = reach() > -Infinity ? JSON.stringify(rest) : null;
  return { items: newerThan(reach(), lists), nextCursor, indexing };
}
