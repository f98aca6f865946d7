import type { Paste, Prisma } from '@/lib/infra/db/generated/client';

export type QuotaRefusal = 'over_quota' | 'owner_gone';

/** Spelt to match the partial indexes on the owner. */
export function unendedOf(ownerId: string) {
  return { ownerId, endReason: null, erasedAt: null };
}

export function liveOf(ownerId: string, now: Date) {
  return {
    ...unendedOf(ownerId),
    OR: [{ expiresAt: null }, { expiresAt: { gt: now } }],
  };
}

export async function storageOf(tx: Prisma.TransactionClient, ownerId: string, now: Date) {
  const { _count, _sum } = await tx.paste.aggregate({
    where: liveOf(ownerId, now),
    _count: true,
    _sum: { size: true },
  });
  return { pastes: _count, usedBytes: _sum.size ?? 0 };
}

/**
 * Charges an owner for rows that this transaction has already given them, and returns by how many
 * bytes they are then over, or null if they may own nothing. Summing every paste each time would
 * be slow, so the charge only goes up, and is recounted when it seems to pass the quota. The lock
 * on the owner's row makes that count exact.
 */
export async function charge(
  tx: Prisma.TransactionClient,
  ownerId: string,
  { bytes, quotaBytes, now }: { bytes: number; quotaBytes: number; now: Date },
): Promise<number | null> {
  const [owner] = await tx.user.updateManyAndReturn({
    where: { id: ownerId, bannedAt: null },
    data: { chargedBytes: { increment: bytes } },
    select: { chargedBytes: true },
  });
  if (!owner) return null;
  if (owner.chargedBytes <= quotaBytes) return 0;

  const { usedBytes } = await storageOf(tx, ownerId, now);
  await tx.user.updateMany({ where: { id: ownerId }, data: { chargedBytes: usedBytes } });
  return Math.max(0, usedBytes - quotaBytes);
}

/** Which of these newly inserted pastes must be taken out again, and why. */
export async function chargeOwners(
  tx: Prisma.TransactionClient,
  pastes: Paste[],
  quotaBytes: number,
) {
  const refused = new Map<string, QuotaRefusal>();
  // In one order everywhere, so that two transactions cannot each wait for the other's owner.
  const ownerIds = [...new Set(pastes.flatMap(({ ownerId }) => ownerId ?? []))].sort();

  for (const ownerId of ownerIds) {
    const largestFirst = pastes
      .filter((paste) => paste.ownerId === ownerId)
      .sort((a, b) => b.size - a.size);
    const bytes = largestFirst.reduce((sum, { size }) => sum + size, 0);
    const now = new Date(Math.min(...largestFirst.map(({ createdAt }) => createdAt.getTime())));
    let excess = await charge(tx, ownerId, { bytes, quotaBytes, now });
    for (const { id, size } of largestFirst) {
      if (excess === null) refused.set(id, 'owner_gone');
      else if (excess > 0) {
        refused.set(id, 'over_quota');
        excess -= size;
      }
    }
  }
  return refused;
}
