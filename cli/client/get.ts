import fs from 'node:fs';
import path from 'node:path';
import { allowedFor } from '@/lib/shared/paste/audience';
import { decodeText } from '@/lib/shared/charsets/decode-text';
import type { PasteFile } from '@/lib/shared/files/zip';
import type { LineRange } from '@/lib/shared/paste/line-range';
import { MIB } from '@/lib/shared/units/size';
import { Failure } from '../failure';
import { cutFile, linesAskedFor, linesFromSite } from './get-lines';
import { charsetOf } from './inputs';
import { locate } from './link';
import { checkKey, fileNamed, filesOf, find, type Found } from './open';
import { open, type Opened, passwordFor } from './open';
import { fileFailure, keepAside } from './private-files';
import { readLive } from './read-live';
import { describeViewsLeft } from './reads';
import type { SiteOptions } from './site';
import { printable, printableJson, printableLine, say, written } from './terminal';
import { checkFolder, unpack } from './unpack';
import { findLatest } from './versions';

const MOST_SHOWN_BYTES = 100 * MIB;

export interface GetFlags extends SiteOptions {
  output?: string;
  latest?: boolean;
  follow?: boolean;
  force?: boolean;
  lines?: string;
}

type Content = Pick<PasteFile, 'bytes' | 'charset'>;

const namesFolder = (output: string) => output.endsWith('/') || output.endsWith(path.sep);

/** Before the paste is opened, which may use a view. */
function checkWritable(file: string): void {
  if (namesFolder(file)) return checkFolder(file);
  const exists = fs.existsSync(file);
  if (exists && fs.statSync(file).isDirectory()) {
    throw new Failure(
      `${file} is a folder. Name a file in it, or write ${file}/ to unpack the paste there.`,
      'usage',
    );
  }
  try {
    if (exists) return fs.accessSync(file, fs.constants.W_OK);
    // Only making it finds every fault, such as a name that is too long or a link that leads nowhere.
    fs.closeSync(fs.openSync(file, 'a', 0o600));
    fs.rmSync(fs.realpathSync(file));
  } catch (error) {
    throw fileFailure('write', file, error);
  }
}

function describeView(maxViews: number, viewsLeft?: number): string {
  if (maxViews === 1) return 'This paste could be read only once, and is now gone from the server.';
  if (viewsLeft === 0) return 'That was the last view, and the paste is now gone from the server.';
  const left = viewsLeft === undefined ? '' : ` ${describeViewsLeft(viewsLeft)}.`;
  return `This paste has a view limit, and reading it used one.${left}`;
}

/** Text that cannot command a terminal. Null if there is none to show. */
async function shown({ bytes, charset: named }: Content): Promise<string | null> {
  const charset = bytes.length <= MOST_SHOWN_BYTES && (await charsetOf(bytes, named));
  if (!charset) return null;
  const text = printable(decodeText(bytes, charset), { colours: true });
  return `${text}\x1b[0m${text.endsWith('\n') ? '' : '\n'}`;
}

async function showOne(content: Content): Promise<boolean> {
  const text = await shown(content);
  if (text !== null) return written(text);
  throw new Failure(
    'This paste is binary, or too large to show in a terminal. Save it with -o FILE.',
  );
}

/** Under headings, as `head` shows several files. */
async function showEach(files: PasteFile[]): Promise<boolean> {
  const texts = await Promise.all(files.map((file) => (file.charset ? shown(file) : null)));
  const parts = files.map(
    ({ name }, at) =>
      `==> ${printableLine(name)} <==\n${texts[at] ?? 'A binary file. Save it with -o FOLDER/.\n'}`,
  );
  return (await written(parts.join('\n'))) && !texts.includes(null);
}

/** A file or a pipe gets the exact bytes. False if some of what was asked for did not go out. */
async function deliver(
  opened: Opened,
  found: Found,
  { output, force }: GetFlags,
  lines?: LineRange | null,
) {
  const isGuarded = !allowedFor(found.paste).draftable;
  const named = found.file === undefined ? null : fileNamed(opened, found.file);
  const chosen = lines ? cutFile(named ? [named] : filesOf(opened), lines) : named;
  const content = chosen ?? opened;
  const isZip = !chosen && opened.isZip;
  if (output === undefined) {
    if (!process.stdout.isTTY) return written(content.bytes);
    return isZip ? showEach(filesOf(opened)) : showOne(content);
  }

  if (namesFolder(output)) {
    await unpack(chosen ? [chosen] : filesOf(opened), output, { force, isGuarded });
    return true;
  }
  try {
    fs.writeFileSync(output, content.bytes, { mode: isGuarded ? 0o600 : 0o666 });
  } catch (error) {
    throw fileFailure('write', output, error);
  }
  if (isZip && !/\.zip$/i.test(output))
    say(`This paste has several files, so ${output} is a ZIP. To unpack them, use -o FOLDER/.`);
  return true;
}

export async function get(link: string, flags: GetFlags): Promise<void> {
  const lines = linesAskedFor(link, flags.lines);
  const located = await locate(link, flags);
  const found = await (flags.latest || located.wantsLatest ? findLatest : find)(located);
  const { id, paste } = found;
  if ((paste.latestId ?? id) !== id)
    say(`This is version ${paste.revision}, and there is a newer one. Add --latest to get it.`);
  if (flags.json) return console.log(printableJson(paste));
  await checkKey(found);
  const output = flags.output === '-' ? undefined : flags.output;
  if (output !== undefined) checkWritable(output);

  if (paste.live && flags.follow) {
    if (lines)
      throw new Failure('A live paste is followed whole. Drop ?lines from the link.', 'usage');
    if (output !== undefined && namesFolder(output))
      throw new Failure('A live paste is one text. Give -o the name of a file.', 'usage');
    return readLive(found, await passwordFor(found), output);
  }

  const password = await passwordFor(found);
  const cut = lines && (await linesFromSite(found, password, lines));
  const opened = cut ?? (await open(found, password));
  if (paste.burn) say(describeView(paste.maxViews ?? 1, opened.viewsLeft));
  let delivered = false;
  try {
    delivered = await deliver(opened, found, { ...flags, output }, cut ? null : lines);
  } finally {
    // Getting it again would take another view, and after the last this is the only copy.
    const isPart = lines !== null || (opened.isZip && found.file !== undefined);
    if (paste.burn && (!delivered || (isPart && !opened.viewsLeft)))
      keepAside('The paste', opened.isZip ? `${id}.zip` : id, opened.bytes);
  }
}
