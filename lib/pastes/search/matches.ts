// Goes back through an account's time in stretches. One with too many matches is asked for again in
// smaller ones, so no statement reads more than a few hundred entries, whatever the words are.
import type { Position } from '@/lib/infra/db/queries/paging';
import { SECOND } from '@/lib/shared/units/duration';
import type { PasteFilter } from '../queries/owned';
import type { PasteServices } from '../services';
import { periodsBefore, secondOf } from './periods';
import { type Queries, queriesFor } from './terms';

const PASTES_IN_FIRST_STRETCH = 64;
const MATCHES_PER_STATEMENT = 500;
const NO_LIMIT = 2 ** 30;
const MOST_GROWTH = 16;
/** A statement costs as much as it has matches, so several empty ones are cheaper than a crowded one. */
const NARROWING = 8;
/** Sorts before every paste's id. */
const LEAST_ID = '--------';

export interface Stretch {
  /** Newest first. */
  matches: Position[];
  /** Where the next stretch takes over. Null for the last. */
  next: Position | null;
}

const newestFirst = (a: Position, b: Position) =>
  b.at.getTime() - a.at.getTime() || Number(a.id < b.id) - Number(a.id > b.id);

/** `most` is the most rows that a statement gave. If that is over the limit, matches are missing. */
async function matchesOf({ db, pastes }: PasteServices, queries: Queries, limit: number) {
  let most = 0;
  async function ask(query: string) {
    const rows = await pastes.search.reads(() =>
      db.matchingEntries(queries.when, query, limit + 1),
    );
    most = Math.max(most, rows.length);
    return rows;
  }

  const together = await ask(queries.together);
  let apart: Position[] | undefined;
  for (const query of queries.apart) {
    if (most > limit || apart?.length === 0) break;
    const rows = await ask(query);
    const ids = new Set(rows.map(({ id }) => id));
    apart = apart?.filter(({ id }) => ids.has(id)) ?? rows;
  }
  const byId = new Map([...together, ...(apart ?? [])].map((match) => [match.id, match]));
  return { matches: [...byId.values()], most };
}

/** The entries that have all the words. Their pastes may have ended, or be someone else's. */
export async function* stretchesOf(
  services: PasteServices,
  filter: PasteFilter,
  words: string[],
): AsyncIterable<Stretch> {
  const { ownerId, after } = filter;
  const times = await services.pastes.search.reads(() =>
    services.db.creationTimes(ownerId, after?.at, PASTES_IN_FIRST_STRETCH),
  );
  if (!times) return;
  const first = secondOf(times.oldest);
  let end = secondOf(times.newest) + 1;
  let seconds = end - secondOf(times.ranked);
  let crowdedFrom = end;

  while (end > first) {
    const { periods, start } = periodsBefore(end, Math.min(seconds, end - first));
    const limit = end - start > 1 ? MATCHES_PER_STATEMENT : NO_LIMIT;
    const { matches, most } = await matchesOf(services, queriesFor(filter, words, periods), limit);
    if (most > limit) {
      seconds = Math.ceil((end - start) / NARROWING);
      crowdedFrom = start;
      continue;
    }
    yield {
      matches: matches.filter((match) => !after || newestFirst(after, match) < 0).sort(newestFirst),
      next: start > first ? { at: new Date(start * SECOND), id: LEAST_ID } : null,
    };
    end = start;
    const room = Math.floor(MATCHES_PER_STATEMENT / 4 / most);
    if (end <= crowdedFrom) seconds *= Math.max(1, Math.min(room, MOST_GROWTH));
  }
}
