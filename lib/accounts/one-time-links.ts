import { act } from '@/lib/callers/audit';
import type { LinkPurpose, User } from '@/lib/infra/db/database';
import { newToken, sha256Hex } from '@/lib/infra/crypto/digest';
import type { LinkCheck } from '@/lib/shared/api/account-schemas';
import type { OneTimeLink, UsableLink } from '@/lib/shared/api/account-types';
import { DAY, HOUR } from '@/lib/shared/units/duration';
import { PastewellError } from '@/lib/shared/errors';
import type { AccountServices } from './services';

const KINDS: Record<LinkPurpose, { page: string; lifeMs: number }> = {
  setup: { page: 'setup', lifeMs: 7 * DAY },
  invite: { page: 'signup', lifeMs: 7 * DAY },
  reset: { page: 'reset', lifeMs: HOUR },
};

/** How the audit record matches a link's use to its making. Its secret cannot be had from this. */
export function auditDetail(tokenHash: string, username?: string): string {
  const link = `link ${tokenHash.slice(0, 8)}`;
  return username ? `${username}: ${link}` : link;
}

interface LinkOptions {
  /** Whose password it resets. */
  user?: User;
  /** Given when someone makes it for another person, which the audit record notes. */
  audit?: { actor: string; action: 'reset_link' | 'invite' };
}

export async function createLink(
  services: AccountServices,
  purpose: LinkPurpose,
  { user, audit }: LinkOptions = {},
): Promise<OneTimeLink> {
  const { page, lifeMs } = KINDS[purpose];
  const token = newToken();
  const tokenHash = sha256Hex(token);
  const expiresAt = new Date(services.now() + lifeMs);
  await services.db.insertLink(
    { tokenHash, purpose, userId: user?.id ?? null, expiresAt },
    audit && act(services, audit.actor, audit.action, auditDetail(tokenHash, user?.username)),
  );
  return { url: `${services.config.siteUrl}/${page}#${token}`, expiresAt: expiresAt.toISOString() };
}

export function linkSpent(): PastewellError {
  return new PastewellError(
    'forbidden',
    'This link has been used, has expired, or was not copied in full. Ask for a new one.',
  );
}

/** Finding a link does not use it up. The change that it allows does, in its own commit. */
export async function findLink(
  { db, now }: AccountServices,
  token: string,
  ...purposes: LinkPurpose[]
) {
  const link = await db.findLink(sha256Hex(token), new Date(now()));
  if (!link || !purposes.includes(link.purpose)) return null;
  return link.purpose === 'setup' && (await db.hasAdmin()) ? null : link;
}

/** Lets a page refuse a link before its form is filled in. */
export async function checkLink(
  services: AccountServices,
  { token, purpose }: LinkCheck,
): Promise<UsableLink> {
  const link = await findLink(services, token, purpose);
  if (!link || (purpose === 'invite' && services.config.signup === 'closed')) throw linkSpent();
  return { expiresAt: link.expiresAt.toISOString(), username: link.user?.username ?? null };
}

/** The link that makes the first admin, or null once there is one. */
export async function renewSetupLink(services: AccountServices): Promise<OneTimeLink | null> {
  // Instances that start together each print a link, and the operator may pick any.
  if (!services.config.postgres) await services.db.deleteSetupLinks();
  return (await services.db.hasAdmin()) ? null : createLink(services, 'setup');
}
