import { abuseQueries } from '@/lib/abuse/services';
import { accountQueries } from '@/lib/accounts/services';
import { backupQueries } from '@/lib/backup/services';
import { callerQueries } from '@/lib/callers/services';
import { commonQueries, type Connection } from '@/lib/infra/db/database';
import { pasteQueries } from '@/lib/pastes/services';
import type { Services } from '@/lib/services';

export function createDatabase(connection: Connection): Services['db'] {
  return {
    ...commonQueries(connection),
    ...callerQueries(connection),
    ...pasteQueries(connection),
    ...accountQueries(connection),
    ...abuseQueries(connection),
    ...backupQueries(connection),
  };
}
