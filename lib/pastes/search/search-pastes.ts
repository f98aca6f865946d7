import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { SignedIn } from '@/lib/callers/caller';
import { cursorAt, pageFrom, positionOf } from '@/lib/infra/db/cursor';
import type { Paste } from '@/lib/infra/db/database';
import { pasteRef } from '@/lib/infra/log/log-safety';
import type { ListQuery } from '@/lib/shared/api/account-schemas';
import type { PasteList, PasteMetadata } from '@/lib/shared/api/api-types';
import { invalidField } from '@/lib/shared/errors';
import { MAX_PREVIEWS_PER_CALL } from '@/lib/shared/limits';
import { KIB } from '@/lib/shared/units/size';
import { refusalOf } from '../access';
import { peekAtBody } from '../body/peek';
import { bodyStart } from '../body/read';
import { describeListed, filterOf, positionOfPaste } from '../owned-pastes';
import type { PasteFilter } from '../queries/owned';
import type { PasteServices } from '../services';
import { bestLine, excerptOf, type Match } from './excerpt';
import { stretchesOf } from './matches';
import { isIndexing } from './progress';
import { isSearchable, namesOf, SEARCHED_BYTES, textsOf } from './searched-text';
import { BODIES_AT_ONCE } from './state';
import { wordsAskedBy } from './words';

const MAX_WORDS = 32;
const ROWS_PER_STATEMENT = 200;
/** Where nearly all matches have ended or fail the title filter, a page ends early, with a cursor. */
const ROWS_PER_PAGE = 20_000;

type Excerpt = Pick<PasteMetadata, 'excerpt' | 'excerptLine' | 'excerptFile'>;

function wordsOf({ config }: PasteServices, { q = '', unfinished }: ListQuery): string[] {
  if (!config.search)
    throw invalidField('q', 'search is turned off on this site. The title filter still works.');
  if (unfinished) throw invalidField('q', 'an unfinished upload cannot be searched.');
  const words = wordsAskedBy(q);
  if (words.length === 0)
    throw invalidField('q', 'expected a word with a letter or digit. Punctuation is not searched.');
  if (words.length > MAX_WORDS) throw invalidField('q', `expected at most ${MAX_WORDS} words.`);
  return words;
}

/** Up to `count` of them. `stoppedAt` is set if it gave up before it had that many or had seen all. */
async function findRows(
  services: PasteServices,
  filter: PasteFilter,
  words: string[],
  count: number,
  isWanted: (paste: Paste) => boolean,
) {
  const rows: Paste[] = [];
  let read = 0;
  for await (const { matches, next } of stretchesOf(services, filter, words)) {
    while (matches.length > 0) {
      const size = Math.min(Math.max(count, read), ROWS_PER_STATEMENT);
      const ids = matches.splice(0, size).map(({ id }) => id);
      const found = await services.pastes.search.reads(() => services.db.findPastes(ids));
      rows.push(...found.filter(isWanted).sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id)));
      read += ids.length;
      if (rows.length >= count) return { rows, stoppedAt: null };
    }
    if (read >= ROWS_PER_PAGE) return { rows, stoppedAt: next };
  }
  return { rows, stoppedAt: null };
}

async function matchInText(services: PasteServices, paste: Paste, words: string[]) {
  const texts = textsOf(paste, async (file, limit) => {
    if (paste.size <= SEARCHED_BYTES) return bodyStart(services, file, limit, { uncached: true });
    // Deflating can add a few bytes, which count toward a peek's limit.
    return (await peekAtBody(services, file, limit + KIB)).subarray(0, limit);
  });
  let best: (Match & { name?: string }) | null = null;
  for await (const { name, text } of texts) {
    const match: Match | null = bestLine(text, words, best?.found.length);
    if (match) best = { ...match, name };
    if (best?.found.length === words.length) break;
  }
  return best;
}

/** A result is worth having without its line, so a fault gives its name. */
async function excerptFor(
  services: PasteServices,
  paste: Paste,
  words: string[],
): Promise<Excerpt> {
  const match = await matchInText(services, paste, words).catch((error: unknown) => {
    services.log.warn({ paste: pasteRef(paste.id), error }, 'A paste was found without its line');
    return null;
  });
  // A cached body is read with no wait, and a page of them would keep requests waiting.
  await nextTurn();
  if (match)
    return { excerpt: excerptOf(match), excerptLine: match.number, excerptFile: match.name };
  const names = namesOf(paste);
  const named = bestLine(names.join('\n'), words) ?? { line: names[0] ?? '', found: [] };
  const excerptFile = paste.fileNames?.split('\n').find((name) => name === named.line);
  return { excerpt: excerptOf(named), excerptFile };
}

/** The list of the caller's pastes, narrowed to those with all the words of `q`. */
export async function searchOwnPastes(
  services: PasteServices,
  caller: SignedIn,
  query: ListQuery,
): Promise<PasteList> {
  const filter = { ...filterOf(caller.user.id, query), after: positionOf(query.cursor) };
  const words = wordsOf(services, query);
  const limit = Math.min(query.limit ?? Infinity, MAX_PREVIEWS_PER_CALL);
  const title = filter.title?.toLowerCase();
  // That a paste matches says something of its text, so it must be one that they could export.
  const isWanted = (paste: Paste) =>
    isSearchable(paste) &&
    paste.nextId === null &&
    (!title || namesOf(paste).some((name) => name.toLowerCase().includes(title))) &&
    refusalOf(services, paste, { want: 'export', caller }) === null;

  // Asked first, so that indexing which ends during the search does not pass it off as complete.
  const indexing = await isIndexing(services, filter.ownerId);
  const { rows, stoppedAt } = await findRows(services, filter, words, limit + 1, isWanted);
  const page = pageFrom(rows, limit, positionOfPaste);
  const described = await pLimit(BODIES_AT_ONCE).map(page.items, (paste) =>
    services.pastes.search.bodies(async () => ({
      paste,
      item: {
        ...(await describeListed(services, paste, query)),
        ...(await excerptFor(services, paste, words)),
      },
    })),
  );
  return {
    // One may have expired while the bodies were read.
    items: described.filter(({ paste }) => isWanted(paste)).map(({ item }) => item),
    nextCursor: stoppedAt ? cursorAt(stoppedAt) : page.nextCursor,
    ...(indexing && { indexing }),
  };
}
