import { reasonOf } from '@/lib/infra/system-error';
import { describeAlreadyGone } from '@/lib/shared/paste/already-gone';
import { parseDeleteLink } from '@/lib/shared/paste/delete-link';
import { countOf } from '@/lib/shared/units/count';
import { Failure } from '../failure';
import { locate } from './link';
import { find } from './open';
import { isRefusal } from './refusal';
import { forget, recallAt, remember, type RememberedPaste, seriesOf } from './remembered';
import { Site, type SiteOptions, tokenHeader } from './site';
import { say } from './terminal';
import { recallAnyVersion } from './versions';

export interface DeleteFlags extends SiteOptions {
  deleteToken?: string;
  only?: boolean;
}

/** `versions` is how many it had, if the server said. */
function describeDeleted(id: string, versions: number | null, only = false): string {
  if (versions === 1) return `Deleted ${id}.`;
  const others = versions === null ? 'any other versions' : countOf(versions - 1, 'other version');
  return only ? `Deleted ${id}, and kept ${others}.` : `Deleted ${id} and ${others}.`;
}

function forgetVersion(paste: RememberedPaste): void {
  remember({ ...paste, title: null, firstLines: undefined, deletedAlone: true });
}

function forgetSeries(paste: RememberedPaste): void {
  for (const other of recallAt(paste.server))
    if (seriesOf(other) === seriesOf(paste)) forget(other.url);
}

async function deleteOne(link: string, flags: DeleteFlags): Promise<void> {
  const given = parseDeleteLink(link);
  const pasteLink = given ? link.replace(/\/delete#.*/, `/${given.id}`) : link;
  const located = await locate(pasteLink, flags);
  const { site, id } = located;
  // A paste that cannot be looked at may still be one that can be deleted.
  const withoutRetries = new Site(site.origin, site.token, 0);
  const found = await find({ ...located, site: withoutRetries }).catch(() => null);
  const versions = found && (found.paste.versionCount ?? 1);
  const remembered = found
    ? await recallAnyVersion(found, null).catch(() => undefined)
    : located.remembered;
  const deleteToken = flags.deleteToken ?? given?.deleteToken ?? remembered?.deleteToken;
  if (deleteToken === undefined && site.token === undefined) {
    throw new Failure(
      'This paste was not made on this machine. Give its delete link or --delete-token, or log in as its owner.',
      'denied',
    );
  }

  const othersRemain = flags.only && versions !== 1;
  try {
    // The delete token is enough, and works even when the login has lapsed.
    await (deleteToken === undefined ? site : new Site(site.origin, undefined, site.retries)).send(
      `pastes/${id}${flags.only ? '?only=true' : ''}`,
      { method: 'DELETE', headers: tokenHeader(deleteToken) },
    );
    say(describeDeleted(id, versions, flags.only));
  } catch (error) {
    if (!isRefusal(error, 410)) throw error;
    say(`${id} is already gone. ${describeAlreadyGone(error.reason)}`);
  }
  if (remembered && !othersRemain) forgetSeries(remembered);
  else if (located.remembered) forgetVersion(located.remembered);
}

export async function deletePastes(links: string[], flags: DeleteFlags): Promise<void> {
  // One that fails must not leave the rest up. The last failure decides the exit code.
  const failures: unknown[] = [];
  for (const link of links)
    await deleteOne(link, flags).catch((error: unknown) => failures.push(error));
  for (const error of failures.slice(0, -1)) say(reasonOf(error));
  if (failures.length > 0) throw failures.at(-1);
}
