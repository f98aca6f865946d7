import { reasonOf } from '@/lib/infra/system-error';
import { describeAlreadyGone } from '@/lib/shared/paste/already-gone';
import { parseDeleteLink } from '@/lib/shared/paste/delete-link';
import { Failure } from '../failure';
import { locate } from './link';
import { isRefusal } from './refusal';
import { forget } from './remembered';
import { Site, type SiteOptions } from './site';
import { say } from './terminal';

export interface DeleteFlags extends SiteOptions {
  deleteToken?: string;
}

async function deleteOne(link: string, flags: DeleteFlags): Promise<void> {
  const given = parseDeleteLink(link);
  const pasteLink = given ? link.replace(/\/delete#.*/, `/${given.id}`) : link;
  const { site, id, remembered } = await locate(pasteLink, flags);
  const deleteToken = flags.deleteToken ?? given?.deleteToken ?? remembered?.deleteToken;
  if (deleteToken === undefined && site.token === undefined) {
    throw new Failure(
      'This paste was not made on this machine. Give its delete link or --delete-token, or log in as its owner.',
      'denied',
    );
  }

  try {
    // The delete token is enough, and works even when the login has lapsed.
    await (deleteToken === undefined ? site : new Site(site.origin, undefined, site.retries)).send(
      `pastes/${id}`,
      {
        method: 'DELETE',
        headers: deleteToken === undefined ? {} : { 'X-Delete-Token': deleteToken },
      },
    );
    say(`Deleted ${id}.`);
  } catch (error) {
    if (!isRefusal(error, 410)) throw error;
    say(`${id} is already gone. ${describeAlreadyGone(error.reason)}`);
  }
  if (remembered) forget(remembered.url);
}

export async function deletePastes(links: string[], flags: DeleteFlags): Promise<void> {
  // One that fails must not leave the rest up. The last failure decides the exit code.
  const failures: unknown[] = [];
  for (const link of links)
    await deleteOne(link, flags).catch((error: unknown) => failures.push(error));
  for (const error of failures.slice(0, -1)) say(reasonOf(error));
  if (failures.length > 0) throw failures.at(-1);
}
