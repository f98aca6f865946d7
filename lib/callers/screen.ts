// The checks that are cheap enough to make before a paste is saved.
import { type Caller, hasRole } from './caller';
import { sha256Hex } from '@/lib/infra/crypto/digest';
import { PastewellError } from '@/lib/shared/errors';
import { addressHash, type Client } from './client';
import type { CallerServices } from './services';

function blocked({ config }: CallerServices, what: string): PastewellError {
  const contact = config.abuseContact ?? "the site's moderators";
  return new PastewellError('blocked', `${what} If that is a mistake, contact ${contact}.`);
}

/** Lists of malware often have this hash, and many a folder has an empty `__init__.py`. */
const HASH_OF_NOTHING = sha256Hex('');

export async function isBlockedHash({ screening }: CallerServices, sha256: string | null) {
  if (sha256 === null || sha256 === HASH_OF_NOTHING) return false;
  return (await screening.listingsOf(sha256)).includes('hash');
}

/** `name` is that of one file among several. */
export async function refuseBlockedHash(
  services: CallerServices,
  sha256: string | null,
  name?: string,
): Promise<void> {
  if (await isBlockedHash(services, sha256))
    throw blocked(services, `${name ? `The file “${name}”` : 'This content'} is not allowed here.`);
}

/** Returns what else the address is listed for. Staff are let through, to be able to undo a mistake. */
async function refuseBanned(services: CallerServices, hash: string, caller: Caller) {
  const listings = await services.screening.listingsOf(hash);
  if (!listings.includes('ban') || hasRole(caller, 'moderator')) return listings;
  throw blocked(services, 'Your IP address is banned from making changes here.');
}

export async function refuseBannedAddress(
  services: CallerServices,
  client: Client,
  caller: Caller,
) {
  await refuseBanned(services, addressHash(services, client.address), caller);
}

/** Refuses a banned creator, and gives the fields that mark a risky one's paste. */
export async function screenCreator(
  services: CallerServices,
  client: Client,
  caller: Caller,
  ownerId: string | null,
) {
  const creatorHash = addressHash(services, client.address);
  const [ofAddress, ofOwner] = await Promise.all([
    refuseBanned(services, creatorHash, caller),
    ownerId === null ? null : services.screening.listingsOf(ownerId),
  ]);
  // An account that edits an anonymous paste, or answers a request, is not recorded as its maker.
  const isUnaccountable = caller.kind === 'anonymous' || (caller.kind === 'user' && !ownerId);
  const held =
    Boolean(ofOwner?.includes('watch')) ||
    (isUnaccountable && (services.screening.scansBehind || ofAddress.includes('watch')));
  return { held, creatorHash };
}
