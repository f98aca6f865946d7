// What a new version needs from the paste that it follows.
import { formatFragment } from '@/lib/shared/paste/fragment';
import { Failure } from '../failure';
import type { Inherited } from './compose';
import type { Input } from './inputs';
import { locate } from './link';
import { checkKey, filesOf, find, type Found, open, passwordFor } from './open';
import type { PasteFlags } from './paste';
import { seriesOf } from './remembered';
import { printableLine, say } from './terminal';
import { recallAnyVersion } from './versions';

export interface Revision extends Inherited {
  series: string;
  deleteToken?: string;
}

/** Gives the flags that would have made it, since every version has the same audience. */
export async function findBase(link: string, flags: PasteFlags) {
  const base = await find(await locate(link, flags));
  const { visibility, burn, encrypted: encrypt, passwordProtected: password } = base.paste;
  if (burn) throw new Failure('A view-limited paste has no versions. Make a new paste.', 'usage');
  const audience = { visibility, burn, encrypt, password };
  for (const name of ['visibility', 'burn', 'encrypt', 'password'] as const) {
    if (flags[name] === undefined || flags[name] === audience[name]) continue;
    throw new Failure(
      `A new version cannot change who may read a paste. Drop --${name}, or make a new paste.`,
      'usage',
    );
  }
  await checkKey(base);
  return { base, flags: { ...flags, ...audience } };
}

async function inheritedFrom(base: Found, password: string | null): Promise<Inherited> {
  const { key, paste } = base;
  if (!paste.encrypted) return { ...(password ? await find(base, password) : base).paste, key };
  const opened = await open(base, password);
  return { ...opened, key, files: opened.isZip ? filesOf(opened) : null };
}

export async function startRevision(base: Found, flags: PasteFlags): Promise<Revision> {
  const password = await passwordFor(base);
  const remembered = await recallAnyVersion(base, password);
  const deleteToken = flags.deleteToken ?? remembered?.deleteToken;
  if (deleteToken === undefined && base.site.token === undefined) {
    throw new Failure(
      'This paste was not made on this machine. Give its --delete-token, or log in as its owner.',
      'denied',
    );
  }
  const series = remembered ? seriesOf(remembered) : base.id;
  return { ...(await inheritedFrom(base, password)), series, deleteToken };
}

/** A version is the whole paste, which may surprise someone who sent only the file that changed. */
export function sayDropped({ files }: Inherited, input: Input): void {
  const sent = 'files' in input ? input.files.map(({ name }) => name) : [input.title];
  const dropped = (files ?? []).map(({ name }) => name).filter((name) => !sent.includes(name));
  if (dropped.length === 0) return;
  say(['The new version no longer has:', ...dropped.map(printableLine)].join('\n  '));
}

export function conflict({ paste, key }: Found, latestId: string): Failure {
  const [old, latest] = [paste.url, new URL(latestId, paste.url).href].map(
    (url) => `'${url}${formatFragment({ key })}'`,
  );
  return new Failure(
    [
      'Nothing was saved, because this paste has a newer version than the one in the link.',
      `To see what changed: pastewell diff ${old} ${latest}`,
      `To save yours after it, use --revise ${latest}`,
    ].join('\n'),
  );
}
