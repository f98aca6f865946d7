import type { Connection } from '@/lib/infra/db/database';
import type { Infrastructure } from '@/lib/infra/infrastructure';
import type { PasteServices } from '@/lib/pastes/services';
import { credentialQueries } from './queries/credentials';
import { userQueries } from './queries/users';

export function accountQueries({ prisma }: Connection) {
  return { ...userQueries(prisma), ...credentialQueries(prisma) };
}

/** An account's pastes are counted, exported and deleted with it. */
export type AccountServices = PasteServices &
  Pick<Infrastructure, 'sendMail' | 'operatorToken'> & { db: ReturnType<typeof accountQueries> };
