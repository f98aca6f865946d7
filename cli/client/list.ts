import type { PasteList, PasteMetadata } from '@/lib/shared/api/api-types';
import { formatFragment } from '@/lib/shared/paste/fragment';
import { listedName } from '@/lib/shared/paste/listed-name';
import { formatCount } from '@/lib/shared/units/count';
import { formatSize } from '@/lib/shared/units/size';
import { Failure } from '../failure';
import { chosenOptions } from './create';
import { locateRequest } from './link';
import { pagesOf } from './paging';
import { readsIfKnown } from './reads';
import { hasExpired, recallAt, type RememberedPaste, seriesOf } from './remembered';
import { Site, type SiteOptions } from './site';
import { columns, showTime, tabbed } from './table';
import { printableJson, printableLine, say } from './terminal';

export interface ListFlags extends SiteOptions {
  limit: number;
  local?: boolean;
  search?: string[];
  /** True for any of the account's request links. */
  request?: string | true;
  ended?: boolean;
}

type Row = Pick<PasteMetadata, 'url' | 'title' | 'size' | 'createdAt' | 'expiresAt'> &
  Partial<Pick<PasteMetadata, 'firstLines' | 'maxViews' | 'viewsUsed' | 'requestId'>> &
  Pick<PasteMetadata, 'excerpt' | 'excerptLine' | 'excerptFile'> &
  Pick<RememberedPaste, 'sentTo'> & { viewsLeft?: number };

const LOOKUPS_AT_ONCE = 10;

async function ownedPastes(site: Site, flags: ListFlags, request?: string): Promise<Row[]> {
  const { limit, json, search, ended } = flags;
  const options = { q: search?.join(' '), request, ended, preview: !json && !ended };
  const pages = await pagesOf<PasteList>(site, 'pastes', limit, chosenOptions({ options }));
  if (pages.some(({ indexing }) => indexing))
    say('Some of your pastes are still being indexed, so a later search may find more.');
  return pages.flatMap(({ items }) => items);
}

/** Each as the newest of its versions that was made here. */
function newestVersions(pastes: RememberedPaste[]): RememberedPaste[] {
  const newest = new Map<string, RememberedPaste>();
  for (const paste of pastes) {
    const later = newest.get(seriesOf(paste));
    if (!later || (later.deletedAlone && !paste.deletedAlone)) newest.set(seriesOf(paste), paste);
  }
  return [...newest.values()];
}

async function withViews(site: Site, paste: RememberedPaste): Promise<Row> {
  const reads = paste.maxViews && (await readsIfKnown(site, paste.id, paste.deleteToken));
  return reads ? { ...paste, viewsUsed: reads.items.length, viewsLeft: reads.viewsLeft } : paste;
}

async function localPastes(site: Site, { limit, ended }: ListFlags): Promise<Row[]> {
  const waiting = newestVersions(recallAt(site.origin)).filter((paste) =>
    ended ? paste.maxViews : !hasExpired(paste),
  );
  const rows: Row[] = [];
  while (waiting.length > 0 && rows.length < limit) {
    const some = waiting.splice(0, Math.min(LOOKUPS_AT_ONCE, limit - rows.length));
    const known = await Promise.all(some.map((paste) => withViews(site, paste)));
    rows.push(...known.filter((row) => !ended || row.viewsLeft === 0 || hasExpired(row)));
  }
  return rows;
}

function describeViews({ maxViews, viewsUsed, viewsLeft }: Row, ended = viewsLeft === 0): string {
  if (maxViews === undefined) return '';
  const limit = formatCount(maxViews);
  if (viewsUsed === undefined) return `limit of ${limit}`;
  if (ended) return `${formatCount(viewsUsed)} of ${limit} used`;
  return `${formatCount(maxViews - viewsUsed)} of ${limit} left`;
}

function cellsOf(paste: Row, ended?: boolean) {
  const { url, size, excerpt = '', excerptLine: line, excerptFile: file, sentTo } = paste;
  return {
    link: url + formatFragment({ file, lines: line ? { from: line, to: line } : null }),
    facts: [
      size === null ? '' : formatSize(size),
      showTime(paste.createdAt),
      showTime(paste.expiresAt),
    ],
    name: sentTo
      ? `Sent to ${sentTo}`
      : (listedName(paste) ?? (paste.requestId ? 'Sent to your request link' : '')),
    views: describeViews(paste, ended),
    excerpt,
  };
}

type Cells = ReturnType<typeof cellsOf>;

/** Scripts count on the first five fields, so the others come after them, and only where they apply. */
function forScript({ link, facts, name, views, excerpt }: Cells): string {
  return tabbed([link, ...facts, name, ...(excerpt ? [views, excerpt] : views ? [views] : [])]);
}

function forPerson(rows: Cells[]): string[] {
  const [heading = '', ...lines] = columns(
    ['LINK', 'SIZE', 'MADE', 'EXPIRES', 'VIEWS', 'NAME'],
    rows.map(({ link, facts, views, name }) => [link, ...facts, views, name]),
  );
  const withExcerpts = lines.map((line, at) => {
    const excerpt = rows[at]?.excerpt.trim();
    return excerpt ? `${line}\n    ${printableLine(excerpt)}` : line;
  });
  return [heading, ...withExcerpts];
}

function describeNone({ search, request, ended }: ListFlags, isLocal: boolean): string {
  if (search) return 'None of your pastes has all those words';
  if (request)
    return 'Your inbox has nothing from ' + (request === true ? 'any link' : 'that link');
  if (ended) return 'None of your view-limited pastes has been used up or has expired';
  return isLocal ? 'No pastes from here are remembered' : 'You have no pastes';
}

export async function list(flags: ListFlags): Promise<void> {
  const { search, request } = flags;
  if (search?.join('').trim() === '') throw new Failure('Give --search some words.', 'usage');
  const { site, id } =
    typeof request === 'string' && request !== 'any'
      ? locateRequest(request, flags)
      : { site: Site.chosen(flags), id: request && 'any' };
  if (search || request) site.requireLogin(search ? 'A search' : 'An inbox');
  const isLocal = flags.local || site.token === undefined;
  const pastes = await (isLocal ? localPastes(site, flags) : ownedPastes(site, flags, id));

  if (flags.json) return console.log(printableJson(pastes));
  if (pastes.length === 0) return say(`${describeNone(flags, isLocal)} at ${site.origin}.`);
  const rows = pastes.map((paste) => cellsOf(paste, flags.ended));
  console.log((process.stdout.isTTY ? forPerson(rows) : rows.map(forScript)).join('\n'));
}
