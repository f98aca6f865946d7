// Next's bundles hold no handlers. They call the table that the server's bundle has shared.
import type { ApiDescription } from './openapi/describe';

export interface SharedTable {
  /** `path` chooses the route, where it is not the request's own. */
  answer(request: Request, path?: string): Promise<Response>;
  describe(): ApiDescription;
}

const shared = globalThis as { pastewellTable?: SharedTable };

export function shareTable(table: SharedTable): void {
  shared.pastewellTable = table;
}

export function getTable(): SharedTable {
  if (!shared.pastewellTable) throw new Error('Pastewell has not started.');
  return shared.pastewellTable;
}

export const askTable = (request: Request) => getTable().answer(request);

export {
  askTable as GET,
  askTable as HEAD,
  askTable as POST,
  askTable as PUT,
  askTable as PATCH,
  askTable as DELETE,
  askTable as OPTIONS,
};
