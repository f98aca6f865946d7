import { checkTable, forgetCachedPages, tableNames } from '../check-tables';
import type { WithSession } from '../migrate';
import { hasCitus } from '../postgres/citus';

export function tableCheckQueries(withSession: WithSession) {
  return {
    /** Null with Citus, where the rows are on other servers. */
    tablesToCheck: () =>
      withSession(async (session) => ((await hasCitus(session)) ? null : tableNames(session))),
    checkTable: (table: string) => withSession((session) => checkTable(session, table)),
    forgetCachedPages: () => withSession(forgetCachedPages),
  };
}
