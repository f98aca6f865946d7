// The pastes made from here, for their delete tokens. A file each, so that two runs never collide.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { DAY } from '@/lib/shared/units/duration';
import { environment } from '../environment';
import { Failure } from '../failure';
import { readJsonFile, writePrivately } from './private-files';
import { say } from './terminal';

export interface RememberedPaste {
  id: string;
  /** With no key. */
  url: string;
  /** The address that it was made through, which may not be the one in its link. */
  server: string;
  deleteToken: string;
  /** Null for a paste that guards its title. */
  title: string | null;
  /** Only the line that names it, if it has no title and is not guarded. */
  firstLines?: string[];
  size: number;
  createdAt: string;
  expiresAt: string | null;
  /** Of a later version: the id of the earliest one that is known here. */
  series?: string;
  /** Its link still leads to the other versions, and its token still serves for them. */
  deletedAlone?: true;
  maxViews?: number;
  /** The owner of the request link that it was sent to. */
  sentTo?: string;
}

/** The site tells when a view-limited paste was read for this long after it has ended. */
const READS_KEPT_MS = 90 * DAY;

export const notMadeHere = () =>
  new Failure(
    'This paste was not made on this machine. Give its delete link or --delete-token, or log in as its owner.',
    'denied',
  );

export function hasExpired({ expiresAt }: Pick<RememberedPaste, 'expiresAt'>, forMs = 0): boolean {
  return Date.parse(expiresAt ?? '') + forMs <= Date.now();
}

export const seriesOf = ({ series, id }: RememberedPaste) => series ?? id;

const folder = () => path.join(environment.stateFolder(), 'pastes');

/** Hashed, since the server chooses what is in a link. */
function fileOf(url: string): string {
  return path.join(folder(), `${createHash('sha256').update(url).digest('hex').slice(0, 32)}.json`);
}

/** The paste exists whether or not this works, so its token is shown if it cannot be kept. */
export function remember(paste: RememberedPaste): void {
  try {
    writePrivately(fileOf(paste.url), JSON.stringify(paste));
  } catch (error) {
    say(`${(error as Error).message} Keep the delete token yourself: ${paste.deleteToken}`);
  }
}

function read(file: string): RememberedPaste[] {
  try {
    const paste = readJsonFile<RememberedPaste>(file);
    return paste?.deleteToken ? [paste as RememberedPaste] : [];
  } catch {
    return [];
  }
}

export function recall(url: string): RememberedPaste | undefined {
  return read(fileOf(url))[0];
}

export function forget(url: string): void {
  fs.rmSync(fileOf(url), { force: true });
}

/** Those made through one server, newest first. Those whose tokens are of no more use are forgotten. */
export function recallAt(server: string): RememberedPaste[] {
  const names = fs.existsSync(folder()) ? fs.readdirSync(folder()) : [];
  const pastes = names.flatMap((name) => read(path.join(folder(), name)));
  const isStale = (paste: RememberedPaste) => hasExpired(paste, paste.maxViews ? READS_KEPT_MS : 0);
  for (const { url } of pastes.filter(isStale)) forget(url);
  return pastes
    .filter((paste) => paste.server === server && !isStale(paste))
    .sort((a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt));
}
