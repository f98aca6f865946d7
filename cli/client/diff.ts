import { decodeText } from '@/lib/shared/charsets/decode-text';
import { times } from '@/lib/shared/units/count';
import { Failure } from '../failure';
import { refuseGitNames } from './file-names';
import { charsetOf } from './inputs';
import { locate } from './link';
import { checkKey, fileNamed, filesOf, find, type Found, open, passwordFor } from './open';
import { BYTE_FOR_BYTE, type Compared, patchOf, type Spelling } from './patch';
import type { SiteOptions } from './site';
import { printable, printableLine, say, written } from './terminal';
import { findLatest } from './versions';

const FOR_READING: Spelling = {
  text: ({ bytes, charset }) => decodeText(bytes, charset ?? 'utf-8'),
  name: (name) => name,
};

async function findComparable(link: string, options: SiteOptions): Promise<Found> {
  const located = await locate(link, options);
  const found = await (located.wantsLatest ? findLatest : find)(located);
  if (!found.paste.burn) return found;
  throw new Failure(
    `${found.id} can be read only ${times(found.paste.maxViews ?? 1)}, and comparing would use a view. Save it with get -o, and compare the files.`,
    'denied',
  );
}

/** A file that only the other link names is looked for in this paste too. */
async function filesToCompare(found: Found, other: Found, password: string | null) {
  const opened = await open(found, password);
  const name = found.file ?? (opened.isZip ? other.file : undefined);
  const files: Compared[] = name === undefined ? filesOf(opened) : [fileNamed(opened, name)];
  // The envelope of a single file names a charset even if the file is binary.
  if (opened.isZip || !found.paste.encrypted) return files;
  const charset = await charsetOf(opened.bytes, opened.charset);
  return files.map((file) => ({ ...file, charset }));
}

export async function diff(from: string, to: string, options: SiteOptions): Promise<void> {
  const [first, second] = [await findComparable(from, options), await findComparable(to, options)];
  // Versions of one paste share their key and their password.
  const seriesOf = ({ site, id, paste }: Found) => `${site.origin}/${paste.latestId ?? id}`;
  const areVersions = seriesOf(first) === seriesOf(second);
  if (areVersions) [first.key, second.key] = [first.key ?? second.key, second.key ?? first.key];
  await checkKey(first);
  await checkKey(second);

  const password = await passwordFor(first, first.id);
  const before = await filesToCompare(first, second, password);
  const secondPassword = areVersions ? password : await passwordFor(second, second.id);
  const after = await filesToCompare(second, first, secondPassword);

  const { isTTY } = process.stdout;
  const { text, names, binary } = patchOf(before, after, isTTY ? FOR_READING : BYTE_FOR_BYTE);
  if (text === '') return say('There are no differences.');
  if (isTTY) return void (await written(printable(text)));
  refuseGitNames(names, 'No patch was written. To read the changes, run this in a terminal.');
  await written(Buffer.from(text, 'latin1'));
  if (binary.length > 0)
    say(['The patch cannot change these binary files:', ...binary.map(printableLine)].join('\n  '));
}
