// `pastewell get --lines`.
import type { PasteFile } from '@/lib/shared/files/zip';
import type { RawLink } from '@/lib/shared/api/api-types';
import { type LineRange, parseLineRange } from '@/lib/shared/paste/line-range';
import { cutLines, noSuchLine } from '@/lib/shared/paste/lines';
import { MIB } from '@/lib/shared/units/size';
import { Failure } from '../failure';
import { find, type Found, headersFor, type Opened } from './open';
import { isRefusal } from './refusal';
import { send } from './retry';
import { printableLine } from './terminal';

/** A smaller paste is got whole, which takes fewer calls and lets its hash be checked. */
const CUT_BY_SITE_FROM = MIB;

/** From `--lines`, or else from the link's own `?lines=`. */
export function linesAskedFor(link: string, flag: string | undefined): LineRange | null {
  const asked = flag ?? URL.parse(link.trim(), 'http://localhost')?.searchParams.get('lines');
  try {
    return typeof asked === 'string' ? parseLineRange(asked) : null;
  } catch (error) {
    throw new Failure((error as Error).message, 'usage');
  }
}

/** Null where the site cannot cut it: it is small, encrypted, view-limited, or of several files. */
export async function linesFromSite(
  found: Found,
  password: string | null,
  { from, to }: LineRange,
): Promise<Opened | null> {
  const { site, id, file } = found;
  if (found.paste.burn || found.paste.live || file !== undefined) return null;
  // With its password, the metadata has its size and encoding.
  const { paste } = password === null ? found : await find(found, password);
  if (paste.charset === null || (paste.size ?? 0) < CUT_BY_SITE_FROM) return null;

  const call = { method: 'POST', headers: headersFor(found, password) };
  const link = await site.json<RawLink>('url', `pastes/${id}/raw-link`, call).catch((error) => {
    // Its maker can read a paste that waits for its scan, but gets no link to it.
    if (!isRefusal(error, 409)) throw error;
  });
  if (!link) return null;
  const url = new URL(`${link.url}?lines=${from}-${to}`);
  const { body, headers } = await send(url, { method: 'GET' }, site.retries);
  const { title, fileName, syntax, charset } = paste;
  const opened = { id, title, fileName: fileName ?? undefined, syntax, charset, isZip: false };
  // An older site ignores the query, and sends everything.
  const bytes = headers['x-paste-lines'] ? body : linesOf({ bytes: body, charset }, { from, to });
  return { ...opened, bytes };
}

function linesOf({ bytes, charset }: Pick<PasteFile, 'bytes' | 'charset'>, range: LineRange) {
  if (charset === null)
    throw new Failure('This is a binary file, which has no lines. Drop --lines.', 'usage');
  const cut = cutLines(bytes, charset, range);
  if (range.from > cut.total) throw new Failure(noSuchLine(range.from, cut.total));
  return cut.bytes;
}

/** `files` are those that the link names, of which there must be one. */
export function cutFile(files: PasteFile[], range: LineRange): PasteFile {
  const [file, second] = files;
  if (file && !second) return { ...file, bytes: linesOf(file, range) };
  const lines = [
    'This paste has several files. Add #file=NAME to the link, with one of:',
    ...files.map((each) => each.name),
  ];
  throw new Failure(lines.map(printableLine).join('\n  '), 'usage');
}
