// The checks that are cheap enough to make before a paste is saved.
import { type Caller, hasRole, ownerIdOf } from '@/lib/accounts/caller';
import type { Services } from '@/lib/infra/services';
import { PastewellError } from '@/lib/shared/errors';
import { addressHash, type Client } from './client';

function blocked({ config }: Services, what: string): PastewellError {
  const contact = config.abuseContact ?? "the site's moderators";
  return new PastewellError('blocked', `${what} If that is a mistake, contact ${contact}.`);
}

export async function refuseBlockedHash(services: Services, sha256: string): Promise<void> {
  if ((await services.listingsOf(sha256)).includes('hash'))
    throw blocked(services, 'This content is not allowed here.');
}

/** Returns what else the address is listed for. Staff are let through, to be able to undo a mistake. */
async function refuseBanned(services: Services, hash: string, caller: Caller) {
  const listings = await services.listingsOf(hash);
  if (!listings.includes('ban') || hasRole(caller, 'moderator')) return listings;
  throw blocked(services, 'Your address is banned from making changes here.');
}

export async function refuseBannedAddress(services: Services, client: Client, caller: Caller) {
  await refuseBanned(services, addressHash(services, client.address), caller);
}

/** Refuses a banned creator, and gives the fields that mark a risky one's paste. */
export async function screenCreator(services: Services, client: Client, caller: Caller) {
  const ownerId = ownerIdOf(caller);
  const creatorHash = addressHash(services, client.address);
  const [ofAddress, ofOwner] = await Promise.all([
    refuseBanned(services, creatorHash, caller),
    ownerId === null ? null : services.listingsOf(ownerId),
  ]);
  const held =
    caller.kind === 'anonymous'
      ? services.scansBehind || ofAddress.includes('watch')
      : Boolean(ofOwner?.includes('watch'));
  return { held, creatorHash };
}
