// The checks on a paste that someone sends through a request link.
import type { Config } from '@/lib/infra/config/config';
import type { OpenRequest } from '@/lib/shared/api/requests';
import { invalidField, PastewellError } from '@/lib/shared/errors';
import type { PasteOptions } from '@/lib/shared/paste/paste-options';
import { formatExpiry } from '@/lib/shared/units/duration';
import type { OwnedLink } from '../queries/requests';
import type { PasteServices } from '../services';
import { defaultLifeMs, refuseIfBusy, type Terms } from '../terms';
import { describeLink, findLink, sizeLimitOf, stateOfLink } from './links';

const ENDED = { used: 'has been used', closed: 'was closed', expired: 'has expired' };

const linkEnded = (state: keyof typeof ENDED) =>
  new PastewellError(
    'gone',
    `This request link ${ENDED[state]}, and takes no more pastes. Ask whoever gave it to you for a new one.`,
  );

export const inboxFull = () =>
  new PastewellError(
    'quota_exceeded',
    'The account that asked for this has no room for it, so it was not sent. Tell its owner, or send less.',
  );

export function refuseIfEnded({ now }: PasteServices, link: OwnedLink): void {
  const state = link.user.bannedAt ? 'closed' : stateOfLink(link, now());
  if (state !== 'open') throw linkEnded(state);
}

/** Says why the insert could not spend a use. */
export async function refuseLateSender(services: PasteServices, id: string): Promise<never> {
  const link = await services.db.findRequestLink(id);
  if (link) refuseIfEnded(services, link);
  throw linkEnded('closed');
}

/** A short default, which suits what its owner shares, would lose what arrives overnight. */
const longestLifeMs = (config: Config, { user }: OwnedLink) =>
  Math.max(config.defaultExpiryMs, defaultLifeMs(config, user));

/** What a sender is shown. */
export async function showRequest(services: PasteServices, id: string): Promise<OpenRequest> {
  const { config } = services;
  const link = await findLink(services, id);
  refuseIfEnded(services, link);
  const keptFor = formatExpiry(longestLifeMs(config, link));
  return { ...describeLink(config, link), owner: link.user.username, keptFor };
}

export const notForSenders = (field: string) =>
  invalidField(field, 'leave this out. Only the person who asked for the paste can read it.');

const NOT_FOR_SENDERS = ['maxViews', 'burn', 'encrypted', 'revises', 'forkOf'] as const;

/** A private paste of the link's owner. Its sender may shorten its life, and choose nothing else of who reads it. */
export function termsOfLink(
  services: PasteServices,
  link: OwnedLink,
  options: PasteOptions,
): Terms {
  const { config } = services;
  const refused = NOT_FOR_SENDERS.find((name) => options[name]);
  if (refused) throw notForSenders(refused);
  if ((options.visibility ?? 'private') !== 'private') throw notForSenders('visibility');
  const longestMs = longestLifeMs(config, link);
  const { expires: lifeMs = longestMs } = options;
  if (lifeMs > longestMs)
    throw invalidField(
      'expires',
      `this link keeps a paste for ${formatExpiry(longestMs)} at most.`,
    );
  refuseIfBusy(services);
  const maxBytes = sizeLimitOf(config, link);
  return { visibility: 'private', lifeMs, ownerId: link.userId, maxBytes, mayBeBinary: true };
}
