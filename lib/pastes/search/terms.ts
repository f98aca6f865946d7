// What goes into an entry's tsvector, and into a tsquery. Every term starts with a mark of the owner,
// so that a word which is common in other accounts costs a search nothing. Words are in upper case
// and have no punctuation, so none can be taken for another kind of term.
import { sha256Hex } from '@/lib/infra/crypto/digest';
import type { Paste } from '@/lib/infra/db/database';
import type { PasteFilter } from '../queries/owned';
import { periodsAround } from './periods';

/** The embedded database takes about 20 ms to index this many, and answers nobody meanwhile. */
const WORDS_PER_PART = 1000;
/** Sorting all the words of a large paste at once would hold the event loop. */
const WORDS_PER_SORT = 10 * WORDS_PER_PART;
const LONGEST_PLAIN_WORD = 32;
const IN_PARTS = '+';

const digest = (text: string, length: number) =>
  Buffer.from(sha256Hex(text), 'hex').toString('base64url').slice(0, length);

/** Two owners may share one, so a match is always checked against its paste's row. */
const markOf = (ownerId: string) => digest(ownerId, 4);

const termOf = (word: string) => (word.length > LONGEST_PLAIN_WORD ? `#${digest(word, 12)}` : word);

type Facets = Pick<PasteFilter, 'visibility' | 'request'> & { syntax?: string | null };

/** The filters whose answer never changes for a paste. */
function facetTerms({ visibility, syntax, request }: Facets): string[] {
  return Object.entries({ v: visibility, s: syntax, r: request }).flatMap(([name, value]) =>
    value ? `${name}=${value}` : [],
  );
}

/** A word is in only one part. Part 0 comes last, so it shows that an entry is whole. */
export function* entryParts(ownerId: string, paste: Paste, words: Set<string>) {
  const { visibility, syntax, requestId, createdAt } = paste;
  const count = Math.max(1, Math.ceil(words.size / WORDS_PER_PART));
  const inEach = [
    ...periodsAround(createdAt),
    ...facetTerms({ visibility, syntax }),
    ...(requestId ? [requestId, 'any'].flatMap((request) => facetTerms({ request })) : []),
    ...(count > 1 ? [IN_PARTS] : []),
  ];
  const mark = markOf(ownerId);
  const left = [...words];
  let sorted: string[] = [];
  for (let part = count - 1; part >= 0; part--) {
    // In order, so that each part changes a narrow stretch of the index.
    if (sorted.length === 0) sorted = left.splice(0, WORDS_PER_SORT).map(termOf).sort();
    const terms = [...inEach, ...sorted.splice(0, WORDS_PER_PART)];
    yield { part, terms: terms.map((term) => mark + term) };
  }
}

export interface Queries {
  /** Finds the entries that have all the words in one part. */
  together: string;
  /** For each of several words, finds the entries of several parts that have it. */
  apart: string[];
  /** Finds the entries that were made in any of the periods. */
  when: string;
}

/** A word never matches as a prefix, since the index would then read every word that starts with it. */
export function queriesFor(filter: PasteFilter, words: string[], periods: string[]): Queries {
  const mark = markOf(filter.ownerId);
  const quoted = (term: string) => `'${mark}${term.replace(/['\\]/g, '\\$&')}'`;
  const allOf = (terms: string[]) => [...terms, ...facetTerms(filter)].map(quoted).join('&');
  const terms = words.map(termOf);
  return {
    together: allOf(terms),
    apart: terms.length > 1 ? terms.map((term) => allOf([IN_PARTS, term])) : [],
    when: periods.map(quoted).join('|'),
  };
}
