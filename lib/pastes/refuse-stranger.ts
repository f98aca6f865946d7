import { isCreateOnly } from '@/lib/callers/caller';
import { PastewellError } from '@/lib/shared/errors';
import { isPasteId } from '@/lib/shared/paste/paste-id';
import { type Credentials, isMaker } from './access';
import type { PasteServices } from './services';
import { versionsOf } from './versions/series';

/**
 * The first step of a call that only a paste's maker may make. On a closed site, any other stranger
 * gets the same refusal whether the paste is active, has ended or never existed.
 */
export async function refuseStranger(
  services: PasteServices,
  id: string,
  given: Pick<Credentials, 'caller' | 'deleteToken'>,
): Promise<void> {
  const isMember = given.caller.kind === 'user' && !isCreateOnly(given.caller);
  if (services.config.anonymousReads || isMember) return;
  const paste = isPasteId(id) ? await services.cache.find(id) : null;
  const versions = paste ? await versionsOf(services, paste) : [];
  if (versions.some((version) => isMaker(version, given))) return;
  throw new PastewellError(
    'forbidden',
    "Either there is no such paste, or this is not its delete token. Check both, or sign in as the paste's owner.",
  );
}
