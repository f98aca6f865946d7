import type { PasteList, PasteMetadata } from '@/lib/shared/api/api-types';
import { MAX_PASTES_PER_CALL } from '@/lib/shared/limits';
import { formatSize } from '@/lib/shared/units/size';
import { recallAll } from './remembered';
import { Site, type SiteOptions } from './site';
import { printable, printableJson, say } from './terminal';

export interface ListFlags extends SiteOptions {
  limit: number;
  local?: boolean;
}

type Row = Pick<PasteMetadata, 'url' | 'title' | 'size' | 'createdAt' | 'expiresAt'>;

async function ownedPastes(site: Site, limit: number): Promise<Row[]> {
  const pastes: Row[] = [];
  for (let cursor: string | null = ''; cursor !== null && pastes.length < limit;) {
    const wanted = Math.min(MAX_PASTES_PER_CALL, limit - pastes.length);
    const path: string = `pastes?${new URLSearchParams({ limit: String(wanted), cursor })}`;
    const page = await site.json<PasteList>('items', path, { method: 'GET' });
    pastes.push(...page.items);
    cursor = page.items.length > 0 ? page.nextCursor : null;
  }
  return pastes;
}

const toMinute = (time: string) => `${time.slice(0, 16)}Z`;

function cellsOf({ url, size, createdAt, expiresAt, title }: Row): string[] {
  const expires = expiresAt === null ? 'never' : toMinute(expiresAt);
  const cells = [url, formatSize(size ?? 0), toMinute(createdAt), expires, title ?? ''];
  return cells.map((cell) => printable(cell).replace(/[\t\n]/g, ' '));
}

/** Columns under a heading for a person, and tabs alone for a script. */
function table(rows: string[][]): string[] {
  if (!process.stdout.isTTY) return rows.map((cells) => cells.join('\t'));
  const heading = ['LINK', 'SIZE', 'MADE', 'EXPIRES', 'TITLE'];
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
  const pastes = isLocal
    ? recallAll()
        .filter(({ server }) => server === site.origin)
        .slice(0, flags.limit)
    : await ownedPastes(site, flags.limit);

  if (flags.json) console.log(printableJson(pastes));
  else if (pastes.length > 0) console.log(table(pastes.map(cellsOf)).join('\n'));
  else
    say(
      `${isLocal ? 'No pastes from here are remembered' : 'You have no pastes'} at ${site.origin}.`,
    );
}
