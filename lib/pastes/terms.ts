// The terms on which a caller may make a paste. None of them needs its body.
import {
  ANONYMOUS,
  type Caller,
  ownerIdOf,
  requireWriter,
  sessionEnded,
} from '@/lib/callers/caller';
import type { Config } from '@/lib/infra/config/config';
import type { Paste, User } from '@/lib/infra/db/database';
import type { Visibility } from '@/lib/shared/api/api-types';
import { formatExpiry, parseExpiry } from '@/lib/shared/units/duration';
import { invalidField, PastewellError } from '@/lib/shared/errors';
import type { PasteOptions } from '@/lib/shared/paste/paste-options';
import { formatLimit, formatSize } from '@/lib/shared/units/size';
import type { PasteServices } from './services';

export interface Terms {
  visibility: Visibility;
  /** Infinity stands for never. */
  lifeMs: number;
  /** The account that it belongs to, and whose quota it counts toward. */
  ownerId: string | null;
  maxBytes: number;
  mayBeBinary: boolean;
}

export function sizeLimit(config: Config, caller: Caller): number {
  return caller.kind === 'anonymous' ? config.maxAnonymousBytes : config.maxPasteBytes;
}

export function tooLarge(limit: number): PastewellError {
  const detail = `The paste is over the limit of ${formatLimit(limit)}. Shorten it, or split it.`;
  return new PastewellError('too_large', detail, { limit });
}

export function overQuota({ accountQuotaBytes: limit }: Config): PastewellError {
  const detail = `This would take your account past its ${formatSize(limit)} of storage. Delete some pastes first.`;
  return new PastewellError('quota_exceeded', detail, { limit });
}

function requireMayCreate(config: Config, caller: Caller): void {
  requireWriter(caller);
  if (caller.kind !== 'anonymous') return;
  // Someone who believes they are signed in must not be given an anonymous paste.
  if (caller.lapsed) throw sessionEnded();
  if (!config.anonymousPastes) {
    throw new PastewellError(
      'unauthenticated',
      'This site takes pastes only from accounts. Sign in, or send an API token.',
    );
  }
}

export function defaultLifeMs(config: Config, user: User | null): number {
  const chosen = parseExpiry(user?.defaultExpiry ?? '');
  return 'ms' in chosen ? Math.min(chosen.ms, config.maxExpiryMs) : config.defaultExpiryMs;
}

/** What the caller gets by asking for nothing. */
export function defaultTerms(config: Config, caller: Caller) {
  const user = caller.kind === 'user' ? caller.user : null;
  return { visibility: user?.defaultVisibility ?? 'unlisted', lifeMs: defaultLifeMs(config, user) };
}

export function checkExpiry(config: Config, lifeMs: number): void {
  if (lifeMs <= config.maxExpiryMs) return;
  throw invalidField(
    'expires',
    `this site keeps a paste for ${formatExpiry(config.maxExpiryMs)} at most.`,
  );
}

export function refuseIfBusy({ load }: PasteServices): void {
  if (!load.sheds('creates')) return;
  throw new PastewellError(
    'unavailable',
    'The server is too busy to take a paste. Try again in a few seconds.',
  );
}

const NEEDS_ACCOUNT: Partial<Record<Visibility, string>> = {
  private: 'A private paste needs an account to own it.',
  members: 'Only a member can make a paste for members.',
};

/** Of a paste that the caller makes for themselves. */
export function ownTerms(services: PasteServices, caller: Caller, options: PasteOptions): Terms {
  const { config } = services;
  requireMayCreate(config, caller);
  const defaults = defaultTerms(config, caller);
  const { visibility = defaults.visibility, expires: lifeMs = defaults.lifeMs } = options;
  const why = NEEDS_ACCOUNT[visibility];
  if (why && caller.kind !== 'user' && options.revises === undefined) {
    const detail = `${why} Sign in, or make it unlisted with a password.`;
    throw new PastewellError('unauthenticated', detail);
  }
  if (options.encrypted && !config.encryptedPastes) {
    throw invalidField(
      'encrypted',
      'this site does not take encrypted pastes. Use a password instead.',
    );
  }
  checkExpiry(config, lifeMs);
  refuseIfBusy(services);
  return { visibility, lifeMs, ownerId: ownerIdOf(caller), ...allowance(config, caller) };
}

function allowance(config: Config, caller: Caller) {
  return { maxBytes: sizeLimit(config, caller), mayBeBinary: caller.kind !== 'anonymous' };
}

/** A new version keeps its paste's owner. With none to pay its quota, it is held to a visitor's limits. */
export function termsOfVersion(services: PasteServices, caller: Caller, newest: Paste): Terms {
  const { visibility, ownerId, expiresAt } = newest;
  const payer = ownerId === null && caller.kind === 'user' ? ANONYMOUS : caller;
  const lifeMs = expiresAt ? expiresAt.getTime() - services.now() : Infinity;
  return { visibility, lifeMs, ownerId, ...allowance(services.config, payer) };
}
