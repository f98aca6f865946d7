import { randomBytes } from 'node:crypto';
import type { Caller } from '@/lib/callers/caller';
import { changeUser, userToManage } from '@/lib/accounts/manage-users';
import type { OutboxEvent, Sanction } from '@/lib/infra/db/database';
import { entryOf } from '@/lib/callers/queries/audit';
import { invalidField, PastewellError } from '@/lib/shared/errors';
import type { Ban, BanTarget } from '@/lib/shared/api/moderation-schemas';
import type { AddressBan, BanReach, Page } from '@/lib/shared/api/moderation-types';
import { act, actorOf } from '@/lib/callers/audit';
import { addressHash, networkOf } from '@/lib/callers/client';
import { ADDRESS_LIFE_MS, currentPaste, takeDownIfActive } from './rulings';
import type { AbuseServices } from './services';

const BATCH = 200;
/** Besides those in the queue, this many are taken down before the ban's reply. */
const AT_ONCE = 50;
/** The audit record outlasts the time that an address is kept, so it never names one's hash. */
const BANS = 'bans';

async function addressOf(
  services: AbuseServices,
  { address = '', pasteId }: BanTarget,
): Promise<string> {
  if (pasteId === undefined) return addressHash(services, networkOf(address) ?? address);
  const { creatorHash } = await currentPaste(services, pasteId);
  if (creatorHash !== null) return creatorHash;
  throw invalidField(
    'pasteId',
    'this paste is over 30 days old, so its IP address is no longer known.',
  );
}

async function bannedBy(services: AbuseServices, caller: Caller, target: BanTarget) {
  return target.username === undefined
    ? { subject: await addressOf(services, target), kind: 'ban' }
    : { subject: (await userToManage(services, caller, target.username)).id, kind: 'account-ban' };
}

/** How many active pastes a ban would take down. It changes nothing. */
export async function reachOfBan(
  services: AbuseServices,
  caller: Caller,
  target: BanTarget,
): Promise<BanReach> {
  return services.db.countReach(await bannedBy(services, caller, target), new Date(services.now()));
}

async function recordBan(services: AbuseServices, caller: Caller, request: Ban): Promise<Sanction> {
  const { db } = services;
  const { username, pasteId, reason, endPastes } = request;
  const actor = actorOf(caller);
  const banned = await bannedBy(services, caller, request);
  // A repeat renews the ban, whose earlier takedowns must still be found under it.
  const banRef = (await db.findBan(banned.subject))?.banRef ?? randomBytes(8).toString('hex');
  const until = new Date(services.now() + ADDRESS_LIFE_MS);
  const sanction = { ...banned, reason, actor, until, banRef };
  if (username === undefined) {
    const entry = entryOf(pasteId ?? BANS, act(services, actor, 'ban-address', reason));
    await db.banAddress(sanction, endPastes, entry);
  } else {
    const grounds = { reason, endPastes: endPastes ? sanction : undefined };
    await changeUser(services, caller, username, { banned: true }, grounds);
  }
  return sanction;
}

const madeAt = ({ until }: Sanction) => new Date(until.getTime() - ADDRESS_LIFE_MS);

/** The pastes that a moderator has on screen are down by the reply. A job takes down any others. */
export async function ban(services: AbuseServices, caller: Caller, request: Ban): Promise<void> {
  const sanction = await recordBan(services, caller, request);
  if (!request.endPastes) return;
  try {
    await endSomePastes(services, sanction, { queuedOnly: true });
    await endSomePastes(services, sanction, { limit: AT_ONCE });
  } catch (error) {
    services.log.warn({ error }, "A ban's takedowns failed, and are left to its job");
  }
}

export async function liftAddressBan(
  services: AbuseServices,
  actor: string,
  id: string,
): Promise<void> {
  const { db } = services;
  const found = /^[\w-]{22}$/.test(id) && (await db.findBan(id));
  if (found) {
    const lifted = act(services, actor, 'unban-address', found.reason);
    const subjects = [BANS, ...(await db.pastesTellingOf(found))];
    const entries = subjects.map((subject) => entryOf(subject, lifted));
    if (await db.liftBan(id, entries)) return;
  }
  throw new PastewellError(
    'not_found',
    'There is no such ban. It may have expired or been lifted.',
  );
}

export async function listAddressBans(
  services: AbuseServices,
  { limit = 50, cursor = '' },
): Promise<Page<AddressBan>> {
  if (!/^[\w-]*$/.test(cursor))
    throw invalidField('cursor', 'expected the nextCursor of the page before.');
  const rows = await services.db.listAddressBans(cursor, limit + 1, new Date(services.now()));
  const describe = ({ subject, banRef, reason, actor, until }: Sanction) => ({
    id: subject,
    banRef,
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
  sanction: Sanction,
  options: { limit?: number; queuedOnly?: boolean; signal?: AbortSignal } = {},
): Promise<boolean> {
  const { limit = BATCH, queuedOnly = false, signal } = options;
  const { actor, reason, banRef } = sanction;
  const now = new Date(services.now());
  const pastes = await services.db.pastesToEnd(sanction, {
    madeAt: madeAt(sanction),
    now,
    limit,
    queuedOnly,
  });
  for (const { id } of pastes) {
    signal?.throwIfAborted();
    await takeDownIfActive(services, actor, id, reason, { banRef });
  }
  return pastes.length === limit;
}

/** The job behind `creator.banned`. */
export async function endPastesOfBanned(
  services: AbuseServices,
  { subjectId }: OutboxEvent,
  signal: AbortSignal,
) {
  const sanction = await services.db.findBan(subjectId);
  if (sanction && (await endSomePastes(services, sanction, { signal })))
    return { topic: 'creator.banned', afterMs: 0 } as const;
}

/**
 * For a restore, whose archive may have these bans, but their jobs, accounts and pastes from before
 * them. It is not left to a job, since in an old archive the bans would run out first.
 */
export async function finishBansSince(services: AbuseServices, since: Date): Promise<void> {
  const { db } = services;
  for (const sanction of await db.bansEndingPastes(new Date(since.getTime() + ADDRESS_LIFE_MS))) {
    if (sanction.kind === 'account-ban') await db.markBanned(sanction.subject, madeAt(sanction));
    for (let more = true; more;) more = await endSomePastes(services, sanction);
  }
}
