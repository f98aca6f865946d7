import type { Paste } from '@/lib/infra/db/database';
import { hmac, sameSecret } from '@/lib/infra/crypto/digest';
import type { RawLink } from '@/lib/shared/api/api-types';
import { MINUTE } from '@/lib/shared/units/duration';
import { PastewellError } from '@/lib/shared/errors';
import { type Credentials, openPaste } from './access';
import type { PasteServices } from './services';

function grantFor({ secret }: PasteServices, id: string, until: number): string {
  return `${until}.${hmac(secret, 'raw-link', id, until)}`;
}

export async function createRawLink(
  services: PasteServices,
  id: string,
  credentials: Credentials,
): Promise<RawLink> {
  const paste = await openPaste(services, id, { want: 'raw-link', ...credentials });
  const until = Math.min(services.now() + MINUTE, paste.expiresAt?.getTime() ?? Infinity);
  return {
    url: `${services.config.contentUrl}/signed/${id}/${grantFor(services, id, until)}`,
    expiresAt: new Date(until).toISOString(),
  };
}

export async function openSignedLink(
  services: PasteServices,
  id: string,
  grant: string,
): Promise<Paste> {
  const until = Number.parseInt(grant, 10);
  if (!sameSecret(grant, grantFor(services, id, until))) {
    throw new PastewellError('forbidden', 'This link is not valid. Ask for a new raw link.');
  }
  // That the paste has ended is more use to know than that the link has.
  const paste = await openPaste(services, id, { want: 'signed' });
  if (services.now() < until) return paste;
  throw new PastewellError(
    'forbidden',
    'This link worked for only 60 seconds. Ask for a new raw link.',
  );
}
