import type { Paste, Prisma } from '@/lib/infra/db/generated/client';

export type QuotaRefusal = 'over_quota' | 'owner_gone';
/** With `no_room` it fits the quota, but some of the owner's ended pastes must be erased first. */
export type ChargeRefusal = QuotaRefusal | 'no_room';

/** Spelt to match the partial indexes on the owner. */
export function unendedOf(ownerId: string) {
  return { ownerId, endReason: null, erasedAt: null };
}

export function unexpiredAt(now: Date) {
  return { OR: [{ expiresAt: null }, { expiresAt: { gt: now } }] };
}

export function activeOf(ownerId: string, now: Date) {
  return { ...unendedOf(ownerId), ...unexpiredAt(now) };
}

export async function storageOf(tx: Prisma.TransactionClient, ownerId: string, now: Date) {
  const { _count, _sum } = await tx.paste.aggregate({
    where: activeOf(ownerId, now),
    _count: true,
    _sum: { size: true },
  });
  return { pastes: _count, usedBytes: _sum.size ?? 0 };
}

/** It is kept for its sender's appeal, which is no fault of its owner's. */
const RECEIVED_TAKEDOWN = { requestId: { not: null }, takedownReason: { not: null } };

/** The two kinds of ended paste whose bytes are still stored. Each matches a partial index. */
export function endedOf(ownerId: string, now: Date): Prisma.PasteWhereInput[] {
  return [
    { ...unendedOf(ownerId), expiresAt: { lte: now } },
    { ownerId, endReason: { not: null }, erasedAt: null, NOT: RECEIVED_TAKEDOWN },
  ];
}

export async function endedBytesOf(tx: Prisma.TransactionClient, ownerId: string, now: Date) {
  let bytes = 0;
  for (const where of endedOf(ownerId, now))
    bytes += (await tx.paste.aggregate({ where, _sum: { size: true } }))._sum.size ?? 0;
  return bytes;
}

interface Charge {
  bytes: number;
  quotaBytes: number;
  now: Date;
}

/**
 * Charges an owner for rows that this transaction has already given them, or returns null if they
 * may own nothing. `active` is by how many bytes their active pastes then pass the quota, and `stored`
 * by how many all their bodies pass twice the quota. Summing every paste each time would be slow,
 * so the charge only goes up, and is recounted when it seems to pass the quota. The lock on the
 * owner's row makes that count exact.
 */
async function excessAfter(
  tx: Prisma.TransactionClient,
  ownerId: string,
  { bytes, quotaBytes, now }: Charge,
): Promise<{ active: number; stored: number } | null> {
  const [owner] = await tx.user.updateManyAndReturn({
    where: { id: ownerId, bannedAt: null },
    data: { chargedBytes: { increment: bytes } },
    select: { chargedBytes: true },
  });
  if (!owner) return null;
  if (owner.chargedBytes <= quotaBytes) return { active: 0, stored: 0 };

  // Active ones first: a paste that is deleted between the two sums then counts twice, and not never.
  const { usedBytes } = await storageOf(tx, ownerId, now);
  const storedBytes = usedBytes + (await endedBytesOf(tx, ownerId, now));
  const chargedBytes = Math.max(usedBytes, storedBytes - quotaBytes);
  await tx.user.updateMany({ where: { id: ownerId }, data: { chargedBytes } });
  return { active: usedBytes - quotaBytes, stored: storedBytes - 2 * quotaBytes };
}

/** For pastes that are on disk already. Gives the bytes by which the owner is then over the quota. */
export async function charge(tx: Prisma.TransactionClient, ownerId: string, amount: Charge) {
  const excess = await excessAfter(tx, ownerId, amount);
  return excess && Math.max(0, excess.active);
}

/** Which of these newly inserted pastes must be taken out again, and why. */
export async function chargeOwners(
  tx: Prisma.TransactionClient,
  pastes: Paste[],
  quotaBytes: number,
) {
  const refused = new Map<string, ChargeRefusal>();
  // In one order everywhere, so that two transactions cannot each wait for the other's owner.
  const ownerIds = [...new Set(pastes.flatMap(({ ownerId }) => ownerId ?? []))].sort();

  for (const ownerId of ownerIds) {
    const largestFirst = pastes
      .filter((paste) => paste.ownerId === ownerId)
      .sort((a, b) => b.size - a.size);
    const bytes = largestFirst.reduce((sum, { size }) => sum + size, 0);
    const now = new Date(Math.min(...largestFirst.map(({ createdAt }) => createdAt.getTime())));
    const excess = await excessAfter(tx, ownerId, { bytes, quotaBytes, now });
    let takenOut = 0;
    for (const { id, size } of largestFirst) {
      if (excess === null) refused.set(id, 'owner_gone');
      else if (excess.active > takenOut) {
        refused.set(id, 'over_quota');
        takenOut += size;
      } else if (excess.stored > takenOut) refused.set(id, 'no_room');
    }
  }
  return refused;
}
