// Prisma ignores this column, so that no row carries it into a cache.
import type { RunStatement } from '@/lib/infra/db/statement';

const FIND =
  'SELECT to_json(block_sums)::text FROM pastes WHERE id = $1::text AND block_sums IS NOT NULL';

const SAVE = `
  WITH saved AS (
    UPDATE pastes SET block_sums = $3::text
    WHERE id = $1::text AND body_key = $2::text AND block_sums IS DISTINCT FROM $3::text RETURNING id
  )
  SELECT to_json(id)::text FROM saved`;

export function blockSumQueries(run: RunStatement) {
  return {
    async findBlockSums(id: string): Promise<Uint8Array | null> {
      const [text] = await run<string>(FIND, id);
      return text === undefined ? null : new Uint8Array(Buffer.from(text, 'base64'));
    },

    /** False if the row has these already, or no longer names that body. */
    async saveBlockSums(id: string, bodyKey: string, sums: Uint8Array): Promise<boolean> {
      return (await run(SAVE, id, bodyKey, Buffer.from(sums).toString('base64'))).length > 0;
    },
  };
}
