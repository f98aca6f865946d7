import type { Client } from '@/lib/abuse/client';
import { limitGuess } from '@/lib/abuse/limits';
import { ANONYMOUS, type Caller, requireWriter } from '@/lib/accounts/caller';
import type { Paste } from '@/lib/infra/db/database';
import { sameSecret, sha256Hex } from '@/lib/infra/digest';
import { andThen, type MaybePromise } from '@/lib/infra/maybe-promise';
import type { Services } from '@/lib/infra/services';
import { type GoneReason, PastewellError } from '@/lib/shared/errors';
import { isPasteId } from '@/lib/shared/paste-id';
import { undoDoubtfulBurns } from './doubtful-burns';
import { goneReason } from './lifecycle';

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
  /** A signed link to the bytes. */
  | ({ want: 'raw-link' } & Credentials)
  /** The bytes. If it is a burn paste, the caller must burn it before sending them. */
  | ({ want: 'reveal' } & Credentials);

export function isOwner(caller: Caller, paste: Paste): boolean {
  return caller.kind === 'user' && caller.user.id === paste.ownerId;
}

export function holdsDeleteToken(paste: Paste, token: string | null): boolean {
  return token !== null && sameSecret(sha256Hex(token), paste.deleteTokenHash);
}

function isMaker(
  paste: Paste,
  { caller, deleteToken = null }: Pick<Credentials, 'caller' | 'deleteToken'>,
) {
  return isOwner(caller, paste) || holdsDeleteToken(paste, deleteToken);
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

function notFound(): never {
  throw new PastewellError(
    'not_found',
    'There is no paste at this address. Check that the whole link was copied.',
  );
}

function missing({ config }: Services): never {
  if (!config.readOnly) notFound();
  throw new PastewellError(
    'unavailable',
    'This paste has not reached this copy of the site, if it exists. Try again in a few minutes.',
  );
}

/** The row, live or ended. It grants nothing: readers go through `openPaste`. */
export function findPaste(services: Services, id: string): MaybePromise<Paste> {
  if (!isPasteId(id)) notFound();
  const find = () => andThen(services.cache.find(id), (paste) => paste ?? missing(services));
  return services.doubtfulBurns.has(id) ? undoDoubtfulBurns(services, id).then(find) : find();
}

function refuseIfGone(services: Services, paste: Paste, access?: Access): Paste {
  const reason = goneReason(paste, services.now());
  if (!reason) return paste;
  throw gone(
    reason,
    access && 'caller' in access && isMaker(paste, access) ? paste.takedownReason : null,
  );
}

/** For use after any wait, since the paste may have ended meanwhile. */
export function stillLive(services: Services, id: string): MaybePromise<Paste> {
  return andThen(findPaste(services, id), (paste) => refuseIfGone(services, paste));
}

function howToReveal({ config }: Services, paste: Paste): string {
  const page = `${config.siteUrl}/${paste.id}`;
  const header =
    (paste.visibility === 'private' ? " -H 'Authorization: Bearer TOKEN'" : '') +
    (paste.passwordHash ? " -H 'X-Paste-Password: PASSWORD'" : '');
  return `Open ${page} in a browser, or run: curl -X POST${header} ${config.siteUrl}/api/v1/pastes/${paste.id}/reveal`;
}

async function checkPassword(
  services: Services,
  client: Client,
  id: string,
  hash: string,
  password: string,
) {
  const right = await limitGuess(services, client, { paste: id }, () =>
    services.passwords.verify(hash, password),
  );
  const paste = await stillLive(services, id);
  if (right) return paste;
  throw new PastewellError('wrong_password', 'That is not the password. Check it and try again.');
}

function decide(services: Services, paste: Paste, access: Access): MaybePromise<Paste> {
  const credentials = 'caller' in access ? access : null;
  const caller = credentials?.caller ?? ANONYMOUS;
  const vouchedFor = access.want === 'page' || access.want === 'signed';
  if (paste.visibility === 'private' && !vouchedFor && !isOwner(caller, paste)) {
    const how = howToReveal(services, paste);
    throw new PastewellError(
      'forbidden',
      `This paste is private, and only its owner can read it. ${how}`,
    );
  }
  if (paste.pending) {
    throw new PastewellError('pending', 'This file is still being uploaded. Try again shortly.');
  }
  if (paste.held && !(credentials && access.want !== 'raw-link' && isMaker(paste, credentials))) {
    throw new PastewellError(
      'pending',
      'This paste is waiting for its safety check. Try again shortly.',
      { held: true },
    );
  }
  if (access.want === 'page') return paste;

  if (paste.burn && access.want === 'reveal') requireWriter(caller);
  if (paste.burn && access.want !== 'reveal' && access.want !== 'metadata') {
    const how = howToReveal(services, paste);
    throw new PastewellError('reveal_required', `This paste can be read only once. ${how}`);
  }
  if (paste.passwordHash === null || access.want === 'signed') return paste;

  if (credentials && credentials.password !== null) {
    return checkPassword(
      services,
      credentials.client,
      paste.id,
      paste.passwordHash,
      credentials.password,
    );
  }
  if (access.want === 'metadata') return paste;
  const how = howToReveal(services, paste);
  throw new PastewellError('password_required', `This paste needs its password. ${how}`);
}

/** The one decision on who may read a paste. It returns the live row, or throws the refusal. */
export function openPaste(services: Services, id: string, access: Access): MaybePromise<Paste> {
  // Only what a CDN may also hold is answered on a row that another instance may have changed.
  if (access.want !== 'raw' && access.want !== 'page') services.cache.doubt(id);
  return andThen(findPaste(services, id), (paste) =>
    decide(services, refuseIfGone(services, paste, access), access),
  );
}
