import type { Client } from '@/lib/callers/client';
import { limitGuess } from '@/lib/callers/limits';
import {
  ANONYMOUS,
  type Caller,
  isCreateOnly,
  isReadOnly,
  readOnlyToken,
} from '@/lib/callers/caller';
import type { Config } from '@/lib/infra/config/config';
import type { Paste } from '@/lib/infra/db/database';
import { sameSecret, sha256Hex } from '@/lib/infra/crypto/digest';
import { type ErrorCode, isPastewellError, PastewellError } from '@/lib/shared/errors';
import { times } from '@/lib/shared/units/count';
import { isPasteId } from '@/lib/shared/paste/paste-id';
import { allows, allowsOn } from './audience';
import { isUnsealed } from './body/stream';
import { undoDoubtfulViews } from './doubtful-views';
import { goneFor } from './gone';
import { streamUrl } from './metadata';
import type { PasteServices } from './services';
import { goneReason, stateOf } from './state';
import { viewLimitOf } from './view-limit';

export interface Credentials {
  caller: Caller;
  client: Client;
  password: string | null;
  deleteToken?: string | null;
}

export type Access =
  /** Its page, which is the same for everyone and so holds nothing that is guarded. */
  | { want: 'page'; reader?: Caller }
  /** The bytes, with no password. `reader` is given only where the link alone is not enough. */
  | { want: 'raw'; reader?: Caller }
  /** The bytes, through a signed link whose signature the caller has checked. */
  | { want: 'signed' }
  /** What a reader may learn of it without opening it. A password, if given, is checked. */
  | ({ want: 'metadata' } & Credentials)
  /** The metadata of all its versions, which takes its password. */
  | ({ want: 'versions' } & Credentials)
  /** A signed link to the bytes. */
  | ({ want: 'raw-link' } & Credentials)
  /** The bytes. If it has a view limit, the caller must use a view before sending them. */
  | ({ want: 'reveal' } & Credentials)
  /** The bytes so far, and those still to come. It uses no view. */
  | ({ want: 'follow' } & Credentials)
  /** The bytes, in its owner's export. That takes no password, and uses no view. */
  | { want: 'export'; caller: Caller }
  /** The bytes, for a moderator, who may also look at what has been taken down. It uses no view. */
  | { want: 'review'; isReported: boolean };

/** A create-only token has none of an owner's rights, even over what it made. */
export function isOwner(caller: Caller, paste: Paste): boolean {
  return caller.kind === 'user' && caller.user.id === paste.ownerId && !isCreateOnly(caller);
}

export function holdsDeleteToken(paste: Paste, token: string | null): boolean {
  return token !== null && sameSecret(sha256Hex(token), paste.deleteTokenHash);
}

/** The account that answers for a paste. One that was sent through a request link has none. */
export const authorIdOf = ({ ownerId, requestId }: Paste) => (requestId === null ? ownerId : null);

export function isMaker(paste: Paste, given: Pick<Credentials, 'caller' | 'deleteToken'>): boolean {
  return isOwner(given.caller, paste) || holdsDeleteToken(paste, given.deleteToken ?? null);
}

/** Whoever was sent a paste may delete it, but has no other of its maker's rights. */
function isAuthor(paste: Paste, given: Pick<Credentials, 'caller' | 'deleteToken'>): boolean {
  return isMaker(paste, paste.requestId === null ? given : { ...given, caller: ANONYMOUS });
}

function notFound(): never {
  throw new PastewellError(
    'not_found',
    'There is no paste at this link. Check that the whole link was copied.',
  );
}

function missing({ config }: PasteServices): never {
  if (!config.readOnly) notFound();
  throw new PastewellError(
    'unavailable',
    'The site is running from a backup copy, which does not have this paste. Try again in a few minutes.',
  );
}

/** The row, active or ended. It grants nothing: readers go through `openPaste`. */
export async function findPaste(services: PasteServices, id: string): Promise<Paste> {
  if (!isPasteId(id)) notFound();
  if (services.pastes.doubtfulViews.has(id)) await undoDoubtfulViews(services, id);
  return (await services.cache.find(id)) ?? missing(services);
}

/** For use after any wait, since the paste may have ended meanwhile. */
export async function stillActive(services: PasteServices, id: string): Promise<Paste> {
  const paste = await findPaste(services, id);
  const reason = goneReason(paste, services.now());
  if (reason) throw goneFor(paste, reason, false);
  return paste;
}

/** Refuses one way to read a paste, and names those that work. */
function sendElsewhere(config: Config, paste: Paste, code: ErrorCode, why: string) {
  const header =
    (allowsOn(config, paste).needsAccount ? " -H 'Authorization: Bearer TOKEN'" : '') +
    (paste.passwordHash ? " -H 'X-Paste-Password: PASSWORD'" : '');
  const command = isUnsealed(paste)
    ? `curl -N${header} ${streamUrl(config, paste.id)}`
    : `curl -X POST${header} ${config.siteUrl}/api/v1/pastes/${paste.id}/reveal`;
  return new PastewellError(
    code,
    `${why} Open ${config.siteUrl}/${paste.id} in a browser, or run: ${command}`,
    code === 'pending' ? { live: true } : {},
  );
}

function callerIn(access: Access): Caller {
  return ('caller' in access ? access.caller : 'reader' in access && access.reader) || ANONYMOUS;
}

/** Null for an account. A signed link was given to one, and a moderator's rules are their own. */
function refusalOfStranger({ siteUrl }: Config, id: string, access: Access): PastewellError | null {
  const { want } = access;
  if (want === 'signed' || want === 'review' || callerIn(access).kind === 'user') return null;
  const url = `${siteUrl}/${isPasteId(id) ? id : 'ID'}`;
  const remedies: Partial<Record<Access['want'], string>> = {
    page: 'Sign in to read it.',
    raw: `Open ${url} in a browser, or run: curl -H 'Authorization: Bearer TOKEN' ${url}`,
  };
  const remedy = remedies[want] ?? "Sign in, or send an account's API token.";
  return new PastewellError('unauthenticated', `Only members can read this paste. ${remedy}`);
}

/** A closed site tells a stranger nothing of its pastes, not even which exist. */
export function requireReader({ anonymousReads }: Config, caller: Caller): void {
  if (anonymousReads || caller.kind === 'user') return;
  throw new PastewellError(
    'unauthenticated',
    "This site is only for its members. Sign in, or send an account's API token.",
  );
}

/** The one decision on who may read a paste. Null allows it, once any password given is checked. */
export function refusalOf(
  { config, now }: Pick<PasteServices, 'config' | 'now'>,
  paste: Paste,
  access: Access,
): PastewellError | null {
  const { want } = access;
  const isClosed = config.anonymousReads ? null : refusalOfStranger(config, paste.id, access);
  if (isClosed) return isClosed;
  const state = stateOf(paste, now());
  const isForMaker = () => 'caller' in access && isAuthor(paste, access);
  const isUnderAppeal = want === 'review' && state.is === 'ended' && paste.takedownReason !== null;
  if ('reason' in state && !isUnderAppeal) return goneFor(paste, state.reason, isForMaker());

  if (want === 'review') {
    if (access.isReported || allows(paste).openedByLink) return null;
    return new PastewellError(
      'forbidden',
      "A private, members', password or view-limited paste can be looked at only once it is reported or flagged.",
    );
  }
  const isForMembers =
    paste.visibility === 'members' && refusalOfStranger(config, paste.id, access);
  if (isForMembers) return isForMembers;
  const caller = callerIn(access);
  const isForOwner =
    paste.visibility === 'private' ? want !== 'page' && want !== 'signed' : want === 'export';
  if (isForOwner && !isOwner(caller, paste))
    return sendElsewhere(
      config,
      paste,
      'forbidden',
      'This paste is private, and only its owner can read it.',
    );
  if (state.is === 'reserved')
    return new PastewellError('pending', 'This file is still being uploaded. Try again shortly.');
  if (state.is === 'held' && (want === 'raw-link' || !isForMaker())) {
    return new PastewellError(
      'pending',
      'This paste is waiting for its safety check. Try again shortly.',
      { held: true },
    );
  }

  if (want === 'page' || want === 'metadata') return null;
  if (paste.burn && want === 'versions') return null;
  if (paste.burn && want !== 'reveal')
    return sendElsewhere(
      config,
      paste,
      'reveal_required',
      `This paste can be read only ${times(viewLimitOf(paste))}.`,
    );
  if (paste.burn && isReadOnly(caller)) return readOnlyToken();
  const needsPassword = paste.passwordHash !== null && want !== 'signed' && want !== 'export';
  if (needsPassword && !('password' in access && access.password !== null))
    return sendElsewhere(config, paste, 'password_required', 'This paste needs its password.');
  if (state.is === 'live' && !['follow', 'export', 'versions'].includes(want))
    return sendElsewhere(config, paste, 'pending', 'This paste is still being written.');
  return null;
}

/** Versions share a password, so they share its limit on guesses too. */
export async function isPasswordOf(
  services: PasteServices,
  { id, seriesId, passwordHash }: Paste,
  client: Credentials['client'],
  password: string,
): Promise<boolean> {
  if (passwordHash === null) return false;
  return limitGuess(services, client, { paste: seriesId ?? id }, () =>
    services.passwords.verify(passwordHash, password, client.address),
  );
}

/** Returns the active row, or throws the refusal. */
export async function openPaste(
  services: PasteServices,
  id: string,
  access: Access,
): Promise<Paste> {
  const { config } = services;
  const isClosed = config.anonymousReads ? null : refusalOfStranger(config, id, access);
  if (isClosed) throw isClosed;
  // Only what a CDN may also hold is answered on a row that another instance may have changed.
  if ((access.want !== 'raw' && access.want !== 'page') || access.reader) services.cache.doubt(id);
  let paste = await findPaste(services, id);
  if (access.want === 'raw' && isUnsealed(paste)) {
    // Whoever has just sealed it on another instance expects to read it here.
    services.cache.doubt(id);
    paste = await findPaste(services, id);
  }
  const refusal = refusalOf(services, paste, access);
  if (refusal) throw refusal;

  if (paste.passwordHash === null || !('password' in access) || access.password === null)
    return paste;
  const isRight = await isPasswordOf(services, paste, access.client, access.password);
  const current = await stillActive(services, id);
  if (isRight) return current;
  throw new PastewellError('wrong_password', 'That is not the password. Check it and try again.');
}

/**
 * Opens a page or a raw link. It asks who is there only if that takes an account, so that no reply
 * which a cache may keep depends on it.
 */
export function openLink(
  services: PasteServices,
  id: string,
  want: 'page' | 'raw',
  identify: () => Promise<Caller>,
): Promise<Paste> {
  return openPaste(services, id, { want }).catch(async (error: unknown) => {
    if (!isPastewellError(error) || error.code !== 'unauthenticated') throw error;
    return openPaste(services, id, { want, reader: await identify() });
  });
}
