import { reasonOf } from '@/lib/infra/system-error';
import { describeAlreadyGone } from '@/lib/shared/paste/already-gone';
import { countOf, times } from '@/lib/shared/units/count';
import { locateOwn } from './link';
import { find } from './open';
import { readsIfKnown } from './reads';
import { isRefusal } from './refusal';
import {
  forget,
  notMadeHere,
  recallAt,
  remember,
  type RememberedPaste,
  seriesOf,
} from './remembered';
import { type Site, type SiteOptions, tokenHeader } from './site';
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

/** Whoever deletes a view-limited paste wants to know whether it got out first. */
async function sayIfRead(site: Site, id: string, deleteToken?: string): Promise<void> {
  const count = (await readsIfKnown(site, id, deleteToken))?.items.length;
  if (count !== undefined)
    say(count === 0 ? 'Nobody had read it.' : `It had been read ${times(count)}.`);
}

async function deleteOne(link: string, flags: DeleteFlags): Promise<void> {
  const located = await locateOwn(link, flags);
  const { site, id } = located;
  // A paste that cannot be looked at may still be one that can be deleted.
  const found = await find({ ...located, site: site.withoutRetries() }).catch(() => null);
  const versions = found && (found.paste.versionCount ?? 1);
  const remembered = found
    ? await recallAnyVersion(found, null).catch(() => undefined)
    : located.remembered;
  const deleteToken = flags.deleteToken ?? located.linkToken ?? remembered?.deleteToken;
  if (deleteToken === undefined && site.token === undefined) throw notMadeHere();

  const othersRemain = flags.only && versions !== 1;
  let mayHaveViews = found?.paste.burn ?? true;
  try {
    // The delete token is enough, and works even when the login has lapsed.
    await (deleteToken === undefined ? site : site.withoutLogin()).send(
      `pastes/${id}${flags.only ? '?only=true' : ''}`,
      { method: 'DELETE', headers: tokenHeader(deleteToken) },
    );
    const sentTo = remembered?.sentTo;
    say(
      sentTo
        ? `Withdrew ${id}. ${sentTo} can no longer open it, but may have read it already.`
        : describeDeleted(id, versions, flags.only),
    );
  } catch (error) {
    if (!isRefusal(error, 410)) throw error;
    say(`${id} is already gone. ${describeAlreadyGone(error.reason)}`);
    if (error.reason === 'burned') mayHaveViews = false;
  }
  if (mayHaveViews) await sayIfRead(site, id, deleteToken);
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
