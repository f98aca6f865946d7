import type { Prisma, Sanction } from '@/lib/infra/db/generated/client';
import { type RunStatement, textArray } from '@/lib/infra/db/statement';

export type Listing = 'hash' | 'ban' | 'watch';

const FIND_LISTINGS = `
  SELECT json_build_array(sha256, 'hash')::text FROM blocked_hashes WHERE sha256 = ANY ($1::text[])
  UNION ALL
  SELECT json_build_array(subject, kind)::text FROM sanctions WHERE subject = ANY ($1) AND until > $2::timestamptz`;

export async function impose(tx: Prisma.TransactionClient, sanction: Sanction): Promise<void> {
  const { subject, kind, ...terms } = sanction;
  await tx.sanction.upsert({
    where: { subject_kind: { subject, kind } },
    create: sanction,
    update: terms,
  });
}

export function listingQueries(run: RunStatement) {
  return {
    /** Which lists these hashes, addresses and users are on. One statement, since every create asks. */
    findListings: (subjects: string[], now: Date) =>
      run<[subject: string, Listing]>(FIND_LISTINGS, textArray(subjects), now.toISOString()),
  };
}
