import type { Client } from '@/lib/callers/client';
import { limitGuess } from '@/lib/callers/limits';
import { ANONYMOUS, type Caller, isReadOnly, readOnlyToken } from '@/lib/callers/caller';
import type { Config } from '@/lib/infra/config/config';
import type { Paste } from '@/lib/infra/db/database';
import { sameSecret, sha256Hex } from '@/lib/infra/crypto/digest';
import { type ErrorCode, type GoneReason, PastewellError } from '@/lib/shared/errors';
import { isPasteId } from '@/lib/shared/paste/paste-id';
import { allows } from './audience';
import { isUnsealed } from './body/stream';
import { undoDoubtfulBurns } from './doubtful-burns';
import { streamUrl } from './metadata';
import type { PasteServices } from './services';
import { goneReason, stateOf } from './state';

export interface Credentials {
  caller: Caller;
  client: Client;
  password: string | null;
  deleteToken?: string | null;
}

export type Access =
  /** Its page, which is the same for everyone and so holds nothing that is guarded. */
  | { want: 'page' }
  /** The bytes, on the strength of the link alone. */
  | { want: 'raw' }
  /** The bytes, through a signed link whose signature the caller has checked. */
  | { want: 'signed' }
  /** What a reader may learn of it without opening it. A password, if given, is checked. */
  | ({ want: 'metadata' } & Credentials)
  /** The metadata of all its versions, which takes its password. */
  | ({ want: 'versions' } & Credentials)
  /** A signed link to the bytes. */
  | ({ want: 'raw-link' } & Credentials)
  /** The bytes. If it is a burn paste, the caller must burn it before sending them. */
  | ({ want: 'reveal' } & Credentials)
  /** The bytes so far, and those still to come. It cannot burn. */
  | ({ want: 'follow' } & Credentials)
  /** The bytes, in its owner's export. That takes no password, and cannot burn. */
  | { want: 'export'; caller: Caller }
  /** The bytes, for a moderator, who may also look at what has been taken down. It never burns. */
  | { want: 'review'; isReported: boolean };

export function isOwner(caller: Caller, paste: Paste): boolean {
  return caller.kind === 'user' && caller.user.id === paste.ownerId;
}

export function holdsDeleteToken(paste: Paste, token: string | null): boolean {
  return token !== null && sameSecret(sha256Hex(token), paste.deleteTokenHash);
}

export function isMaker(paste: Paste, given: Pick<Credentials, 'caller' | 'deleteToken'>): boolean {
  return isOwner(given.caller, paste) || holdsDeleteToken(paste, given.deleteToken ?? null);
}

const ASK_AGAIN = 'Ask its author for a new link.';
const GONE: Record<GoneReason, string> = {
  expired: `This paste has expired. ${ASK_AGAIN}`,
  deleted: `This paste was deleted. ${ASK_AGAIN}`,
  burned: `This paste could be read only once, and it has been read. ${ASK_AGAIN}`,
  takedown: "This paste was taken down for breaking the site's rules.",
  legal: 'This paste was taken down on a legal demand.',
};

/** `takedownReason` is for its maker alone. */
export function gone(reason: GoneReason, takedownReason: string | null = null): PastewellError {
  const code = reason === 'legal' ? 'legal_takedown' : 'gone';
  if (takedownReason === null) return new PastewellError(code, GONE[reason], { reason });
  return new PastewellError(code, `${GONE[reason]} The reason given: ${takedownReason}`, {
    reason,
    takedownReason,
  });
}

export function goneFor(paste: Paste, reason: GoneReason, isForMaker: boolean): PastewellError {
  if (reason !== 'deleted' || paste.nextId === null)
    return gone(reason, isForMaker ? paste.takedownReason : null);
  const detail = 'This version was deleted. Its page leads to the newest version.';
  return new PastewellError('gone', detail, { reason, superseded: true });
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
  if (services.pastes.doubtfulBurns.has(id)) await undoDoubtfulBurns(services, id);
  return (await services.cache.find(id)) ?? missing(services);
}

/** For use after any wait, since the paste may have ended meanwhile. */
export async function stillActive(services: PasteServices, id: string): Promise<Paste> {
  const paste = await findPaste(services, id);
  const reason = goneReason(paste, services.now());
  if (reason) throw gone(reason);
  return paste;
}

/** Refuses one way to read a paste, and names those that work. */
function sendElsewhere(config: Config, paste: Paste, code: ErrorCode, why: string) {
  const header =
    (paste.visibility === 'private' ? " -H 'Authorization: Bearer TOKEN'" : '') +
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

/** The one decision on who may read a paste. Null allows it, once any password given is checked. */
export function refusalOf(
  { config, now }: Pick<PasteServices, 'config' | 'now'>,
  paste: Paste,
  access: Access,
): PastewellError | null {
  const { want } = access;
  const state = stateOf(paste, now());
  const isForMaker = () => 'caller' in access && isMaker(paste, access);
  const isUnderAppeal = want === 'review' && state.is === 'ended' && paste.takedownReason !== null;
  if ('reason' in state && !isUnderAppeal) return goneFor(paste, state.reason, isForMaker());

  if (want === 'review') {
    if (access.isReported || allows(paste).openedByLink) return null;
    return new PastewellError(
      'forbidden',
      'A private, password or burn paste can be looked at only once it is reported or flagged.',
    );
  }
  const caller = 'caller' in access ? access.caller : ANONYMOUS;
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
    return sendElsewhere(config, paste, 'reveal_required', 'This paste can be read only once.');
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
  // Only what a CDN may also hold is answered on a row that another instance may have changed.
  if (access.want !== 'raw' && access.want !== 'page') services.cache.doubt(id);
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
