// What can be refused before any of the body has arrived.
import type { Caller } from '@/lib/accounts/caller';
import type { Config } from '@/lib/infra/config/config';
import { formatExpiry } from '@/lib/shared/duration';
import { invalidField, PastewellError } from '@/lib/shared/errors';
import type { PasteOptions } from '@/lib/shared/paste-options';
import { formatSize } from '@/lib/shared/size';

export function sizeLimit(config: Config, caller: Caller): number {
  return caller.kind === 'anonymous' ? config.maxAnonymousBytes : config.maxPasteBytes;
}

export function tooLarge(limit: number): PastewellError {
  const detail = `The paste is over the limit of ${formatSize(limit)} (${limit} bytes). Shorten it, or split it.`;
  return new PastewellError('too_large', detail, { limit });
}

export function checkOptions(config: Config, options: PasteOptions): void {
  if (options.visibility === 'private') {
    throw new PastewellError(
      'unauthenticated',
      'A private paste needs an account to own it. Make it unlisted, with a password if you like.',
    );
  }
  if (options.expires !== undefined && options.expires > config.maxExpiryMs) {
    throw invalidField(
      'expires',
      `this site keeps a paste for ${formatExpiry(config.maxExpiryMs)} at most.`,
    );
  }
}
