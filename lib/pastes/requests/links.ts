// Request links, as their owner and a sender see them.
import { pageFrom, positionOf } from '@/lib/infra/db/cursor';
import type { Config } from '@/lib/infra/config/config';
import type { RequestLink, User } from '@/lib/infra/db/database';
import type { NewRequest, OwnRequest, RequestList } from '@/lib/shared/api/requests';
import { invalidField, PastewellError } from '@/lib/shared/errors';
import { MAX_OPEN_REQUESTS } from '@/lib/shared/limits';
import { isPasteId } from '@/lib/shared/paste/paste-id';
import { DAY } from '@/lib/shared/units/duration';
import { formatLimit } from '@/lib/shared/units/size';
import { newPasteId } from '../new-id';
import type { OwnedLink } from '../queries/requests';
import type { PasteServices } from '../services';

const DEFAULT_LIFE_MS = 7 * DAY;

export function stateOfLink(link: RequestLink, now: number): OwnRequest['state'] {
  if (link.usesLeft === 0) return 'used';
  if (link.closedAt) return 'closed';
  return (link.expiresAt?.getTime() ?? Infinity) <= now ? 'expired' : 'open';
}

/** The site's limit may have been lowered since the link was made. */
export const sizeLimitOf = ({ maxPasteBytes }: Config, { maxBytes }: RequestLink) =>
  Math.min(maxBytes ?? Infinity, maxPasteBytes);

/** What both its owner and a sender are told. */
export function describeLink(config: Config, link: RequestLink) {
  const { id, title, note, expiresAt } = link;
  return {
    ...{ id, url: `${config.siteUrl}/r/${id}`, title, note },
    maxBytes: sizeLimitOf(config, link),
    expiresAt: expiresAt?.toISOString() ?? null,
  };
}

function describeOwn({ config, now }: PasteServices, link: RequestLink): OwnRequest {
  return {
    ...describeLink(config, link),
    state: stateOfLink(link, now()),
    maxUses: link.maxUses,
    uses: link.maxUses - link.usesLeft,
    createdAt: link.createdAt.toISOString(),
  };
}

export async function createRequest(
  services: PasteServices,
  user: User,
  asked: NewRequest,
): Promise<OwnRequest> {
  const { maxPasteBytes } = services.config;
  if ((asked.maxBytes ?? 0) > maxPasteBytes) {
    throw invalidField(
      'maxBytes',
      `this site takes pastes of up to ${formatLimit(maxPasteBytes)}.`,
    );
  }
  const [now, lifeMs] = [services.now(), asked.expires ?? DEFAULT_LIFE_MS];
  const link: RequestLink = {
    id: newPasteId(false),
    userId: user.id,
    title: asked.title.trim(),
    note: asked.note || null,
    maxUses: asked.maxUses ?? 1,
    usesLeft: asked.maxUses ?? 1,
    maxBytes: asked.maxBytes ?? null,
    createdAt: new Date(now),
    expiresAt: lifeMs === Infinity ? null : new Date(now + lifeMs),
    closedAt: null,
  };
  if (await services.db.insertRequestLink(link)) return describeOwn(services, link);
  throw new PastewellError(
    'forbidden',
    `An account can have at most ${MAX_OPEN_REQUESTS} open request links. Close one first.`,
  );
}

export async function listRequests(
  services: PasteServices,
  user: User,
  { limit = 50, cursor }: { limit?: number; cursor?: string },
): Promise<RequestList> {
  const rows = await services.db.listRequestLinks(user.id, positionOf(cursor), limit + 1);
  const page = pageFrom(rows, limit, ({ createdAt, id }) => ({ at: createdAt, id }));
  return { ...page, items: page.items.map((link) => describeOwn(services, link)) };
}

export async function everyRequestOf(services: PasteServices, user: User): Promise<OwnRequest[]> {
  return (await services.db.listRequestLinks(user.id)).map((link) => describeOwn(services, link));
}

function noSuchLink(): never {
  throw new PastewellError(
    'not_found',
    'There is no request at this link. Check that the whole link was copied.',
  );
}

/** Open or not. */
export async function findLink({ db }: PasteServices, id: string): Promise<OwnedLink> {
  return (isPasteId(id) && (await db.findRequestLink(id))) || noSuchLink();
}

/** It can be repeated. What has arrived stays. */
export async function closeRequest(services: PasteServices, user: User, id: string): Promise<void> {
  if ((await findLink(services, id)).userId !== user.id)
    throw new PastewellError('not_found', 'You have no such request link.');
  await services.db.closeRequestLink(id, new Date(services.now()));
}
