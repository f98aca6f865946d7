import type { Caller } from '@/lib/callers/caller';
import { changeUser } from '@/lib/accounts/manage-users';
import type { OutboxEvent, Sanction } from '@/lib/infra/db/database';
import { entryOf } from '@/lib/callers/queries/audit';
import { invalidField, PastewellError } from '@/lib/shared/errors';
import type { Ban } from '@/lib/shared/api/moderation-schemas';
import type { AddressBan, Page } from '@/lib/shared/api/moderation-types';
import { act, actorOf } from '@/lib/callers/audit';
import { addressHash, networkOf } from '@/lib/callers/client';
import { ADDRESS_LIFE_MS, currentPaste, takeDownIfLive } from './rulings';
import type { AbuseServices } from './services';

const BATCH = 200;
/** The audit record outlasts the time that an address is kept, so it never names one's hash. */
const BANS = 'bans';

async function addressOf(services: AbuseServices, { address = '', pasteId }: Ban): Promise<string> {
  if (pasteId === undefined) return addressHash(services, networkOf(address) ?? address);
  const { creatorHash } = await currentPaste(services, pasteId);
  if (creatorHash !== null) return creatorHash;
  throw invalidField(
    'pasteId',
    'it is over 30 days old, so the address that made it is no longer known.',
  );
}

export async function ban(services: AbuseServices, caller: Caller, request: Ban): Promise<void> {
  const { username, reason, endPastes } = request;
  const actor = actorOf(caller);
  const terms = { reason, actor, until: new Date(services.now() + ADDRESS_LIFE_MS) };
  if (username !== undefined) {
    await changeUser(
      services,
      caller,
      username,
      { banned: true },
      { reason, endPastes: endPastes ? terms : undefined },
    );
    return;
  }
  const subject = await addressOf(services, request);
  await services.db.banAddress(
    { ...terms, subject, kind: 'ban' },
    endPastes,
    entryOf(request.pasteId ?? BANS, act(services, actor, 'ban-address', reason)),
  );
}

export async function liftAddressBan(
  services: AbuseServices,
  actor: string,
  id: string,
): Promise<void> {
  const found = /^[\w-]{22}$/.test(id) && (await services.db.findBan(id));
  const entry = found && entryOf(BANS, act(services, actor, 'unban-address', found.reason));
  if (entry && (await services.db.liftBan(id, entry))) return;
  throw new PastewellError(
    'not_found',
    'There is no such ban. It may have been lifted, or run out.',
  );
}

export async function listAddressBans(
  services: AbuseServices,
  { limit = 50, cursor = '' },
): Promise<Page<AddressBan>> {
  if (!/^[\w-]*$/.test(cursor))
    throw invalidField('cursor', 'expected the nextCursor of the page before.');
  const rows = await services.db.listAddressBans(cursor, limit + 1, new Date(services.now()));
  const describe = ({ subject, reason, actor, until }: Sanction) => ({
    id: subject,
    reason,
    actor,
    until: until.toISOString(),
  });
  const items = rows.slice(0, limit).map(describe);
  return { items, nextCursor: rows.length > limit ? (items.at(-1)?.id ?? null) : null };
}

/** Each paste gets a takedown of its own, which can be undone. True when more may be left. */
async function endSomePastes(
  services: AbuseServices,
  { subject, kind, actor, reason }: Sanction,
  signal?: AbortSignal,
): Promise<boolean> {
  const now = new Date(services.now());
  const pastes = await services.db.livePastesBy(subject, kind === 'account-ban', BATCH, now);
  for (const { id } of pastes) {
    signal?.throwIfAborted();
    await takeDownIfLive(services, actor, id, reason);
  }
  return pastes.length === BATCH;
}

/** The job behind `creator.banned`. */
export async function endPastesOfBanned(
  services: AbuseServices,
  { subjectId }: OutboxEvent,
  signal: AbortSignal,
) {
  const sanction = await services.db.findBan(subjectId);
  if (sanction && (await endSomePastes(services, sanction, signal)))
    return { topic: 'creator.banned', afterMs: 0 } as const;
}

/**
 * For a restore, whose archive may have these bans, but their jobs, accounts and pastes from before
 * them. It is not left to a job, since in an old archive the bans would run out first.
 */
export async function finishBansSince(services: AbuseServices, since: Date): Promise<void> {
  const { db } = services;
  for (const sanction of await db.bansEndingPastes(new Date(since.getTime() + ADDRESS_LIFE_MS))) {
    const bannedAt = new Date(sanction.until.getTime() - ADDRESS_LIFE_MS);
    if (sanction.kind === 'account-ban') await db.markBanned(sanction.subject, bannedAt);
    for (let more = true; more;) more = await endSomePastes(services, sanction);
  }
}
