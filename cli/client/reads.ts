// What the maker of a view-limited paste can learn of its views.
import type { Reads } from '@/lib/shared/api/api-types';
import { countOf } from '@/lib/shared/units/count';
import { SECOND } from '@/lib/shared/units/duration';
import { locateOwn } from './link';
import { isRefusal } from './refusal';
import { notMadeHere } from './remembered';
import { type Site, type SiteOptions, tokenHeader } from './site';
import { showTime } from './table';
import { printableJson, printableLine } from './terminal';

const ASIDE_SILENCE_MS = 3 * SECOND;

export interface ReadsFlags extends SiteOptions {
  deleteToken?: string;
}

export const describeViewsLeft = (count: number) =>
  `${count === 0 ? 'No views' : countOf(count, 'view')} left`;

function readsOf(site: Site, id: string, deleteToken?: string, silenceMs?: number) {
  const call = { method: 'GET', headers: tokenHeader(deleteToken), silenceMs };
  const asked = deleteToken === undefined ? site : site.withoutLogin();
  return asked.json<Reads>('viewsLeft', `pastes/${id}/reads`, call);
}

/** For a command that has other work, and goes on without the answer. */
export function readsIfKnown(site: Site, id: string, deleteToken?: string): Promise<Reads | null> {
  return readsOf(site.withoutRetries(), id, deleteToken, ASIDE_SILENCE_MS).catch(() => null);
}

export async function reads(link: string, flags: ReadsFlags): Promise<void> {
  const { site, id, remembered, linkToken } = await locateOwn(link, flags);
  const deleteToken = flags.deleteToken ?? linkToken ?? remembered?.deleteToken;
  if (deleteToken === undefined && site.token === undefined) throw notMadeHere();
  const found = await readsOf(site, id, deleteToken).catch((error: unknown) => {
    throw deleteToken === undefined && isRefusal(error, 403) ? notMadeHere() : error;
  });
  if (flags.json) return console.log(printableJson(found));

  const used = found.items.map(({ at }) => {
    const time = `${at.slice(0, 19)}Z`;
    return process.stdout.isTTY ? `Read at ${time} (${showTime(at)})` : time;
  });
  console.log([describeViewsLeft(found.viewsLeft), ...used].map(printableLine).join('\n'));
}
