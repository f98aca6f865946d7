import type { PasteList, PasteMetadata } from '@/lib/shared/api/api-types';
import { MAX_PASTES_PER_CALL } from '@/lib/shared/limits';
import { listedName } from '@/lib/shared/paste/listed-name';
import { describeFromNow } from '@/lib/shared/units/from-now';
import { formatSize } from '@/lib/shared/units/size';
import { recallAt, type RememberedPaste, seriesOf } from './remembered';
import { Site, type SiteOptions } from './site';
import { printableJson, printableLine, say } from './terminal';

export interface ListFlags extends SiteOptions {
  limit: number;
  local?: boolean;
}

type Row = Pick<PasteMetadata, 'url' | 'title' | 'firstLines' | 'size' | 'createdAt' | 'expiresAt'>;

async function ownedPastes(site: Site, { limit, json }: ListFlags): Promise<Row[]> {
  const pastes: Row[] = [];
  for (let cursor: string | null = ''; cursor !== null && pastes.length < limit;) {
    const wanted = Math.min(MAX_PASTES_PER_CALL, limit - pastes.length);
    const query = { limit: String(wanted), cursor, ...(!json && { preview: 'true' }) };
    const path: string = `pastes?${new URLSearchParams(query)}`;
    const page = await site.json<PasteList>('items', path, { method: 'GET' });
    pastes.push(...page.items);
    cursor = page.items.length > 0 ? page.nextCursor : null;
  }
  return pastes;
}

/** Each as the newest of its versions that was made here. */
function localPastes(site: Site): RememberedPaste[] {
  const newest = new Map<string, RememberedPaste>();
  for (const paste of recallAt(site.origin)) {
    const later = newest.get(seriesOf(paste));
    if (!later || (later.deletedAlone && !paste.deletedAlone)) newest.set(seriesOf(paste), paste);
  }
  return [...newest.values()];
}

/** Relative for a person, and in UTC for a script. */
const showTime = (time: string) =>
  process.stdout.isTTY ? describeFromNow(Date.parse(time) - Date.now()) : `${time.slice(0, 16)}Z`;

function cellsOf(paste: Row): string[] {
  const { url, size, createdAt, expiresAt } = paste;
  const expires = expiresAt === null ? 'never' : showTime(expiresAt);
  const cells = [url, formatSize(size ?? 0), showTime(createdAt), expires, listedName(paste) ?? ''];
  return cells.map(printableLine);
}

/** Columns under a heading for a person, and tabs alone for a script. */
function table(rows: string[][]): string[] {
  if (!process.stdout.isTTY) return rows.map((cells) => cells.join('\t'));
  const heading = ['LINK', 'SIZE', 'MADE', 'EXPIRES', 'NAME'];
  const all = [heading, ...rows];
  const widths = heading.map((_, at) => Math.max(...all.map((cells) => cells[at]?.length ?? 0)));
  return all.map((cells) =>
    cells
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

export async function list(flags: ListFlags): Promise<void> {
  const site = Site.chosen(flags);
  const isLocal = flags.local || site.token === undefined;
  const pastes = isLocal ? localPastes(site).slice(0, flags.limit) : await ownedPastes(site, flags);

  if (flags.json) console.log(printableJson(pastes));
  else if (pastes.length > 0) console.log(table(pastes.map(cellsOf)).join('\n'));
  else
    say(
      `${isLocal ? 'No pastes from here are remembered' : 'You have no pastes'} at ${site.origin}.`,
    );
}
