import type { LinkPurpose } from '@/lib/infra/db/database';
import { newToken, sha256Hex } from '@/lib/infra/crypto/digest';
import type { OneTimeLink } from '@/lib/shared/api/account-types';
import { DAY, HOUR } from '@/lib/shared/units/duration';
import { PastewellError } from '@/lib/shared/errors';
import type { AccountServices } from './services';

const KINDS: Record<LinkPurpose, { page: string; lifeMs: number }> = {
  setup: { page: 'setup', lifeMs: 7 * DAY },
  invite: { page: 'signup', lifeMs: 7 * DAY },
  reset: { page: 'reset', lifeMs: HOUR },
};

export async function createLink(
  services: AccountServices,
  purpose: LinkPurpose,
  userId: string | null = null,
): Promise<OneTimeLink> {
  const { page, lifeMs } = KINDS[purpose];
  const token = newToken();
  const expiresAt = new Date(services.now() + lifeMs);
  await services.db.insertLink({ tokenHash: sha256Hex(token), purpose, userId, expiresAt });
  return { url: `${services.config.siteUrl}/${page}#${token}`, expiresAt: expiresAt.toISOString() };
}

export function linkSpent(): PastewellError {
  return new PastewellError(
    'forbidden',
    'This link has been used, has expired, or was not copied whole. Ask for a new one.',
  );
}

/** Finding a link does not use it up. The change that it allows does, in its own commit. */
export async function findLink(
  services: AccountServices,
  token: string,
  ...purposes: LinkPurpose[]
) {
  const link = await services.db.findLink(sha256Hex(token), new Date(services.now()));
  if (link && purposes.includes(link.purpose)) return link;
  throw linkSpent();
}

/** The link that makes the first admin, or null once there is one. */
export async function renewSetupLink(services: AccountServices): Promise<OneTimeLink | null> {
  // Instances that start together each print a link, and the operator may pick any.
  if (!services.config.postgres) await services.db.deleteSetupLinks();
  return (await services.db.hasAdmin()) ? null : createLink(services, 'setup');
}
