import { toBase64Url } from '@/lib/shared/encryption/base64url';

/** Pages on plain HTTP have `getRandomValues`, but no `randomUUID`. */
export function randomId(): string {
  return toBase64Url(crypto.getRandomValues(new Uint8Array(24)));
}
