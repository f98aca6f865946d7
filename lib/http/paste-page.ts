import type { Paste } from '@/lib/infra/db/database';
import { allows } from '@/lib/pastes/audience';
import type { Services } from '@/lib/services';
import { openPaste } from '@/lib/pastes/access';
import { describePaste } from '@/lib/pastes/metadata';
import { previewOf } from '@/lib/pastes/preview';
import { isFile, type PasteView } from '@/lib/shared/paste-view';
import { audienceHeaders } from './paste-headers';
import { problemHeaders, toProblem } from './problems';
import { type HeaderMap, UNCACHED } from './responses';

/** Carries the id in a page's address from the middleware to the code that renders it. */
export const PASTE_HEADER = 'x-pastewell-paste';

export interface PastePage {
  view: PasteView;
  status: number;
  headers: HeaderMap;
}

async function viewOf(services: Services, row: Paste): Promise<PasteView> {
  if (row.visibility === 'private') return { kind: 'private', id: row.id };
  const paste = describePaste(services.config, row, !allows(row).openedByLink);
  if (!allows(row).previewable) return { kind: 'sealed', paste };
  if (row.charset === null) return { kind: 'file', paste, preview: null };
  const start = await previewOf(services, row);
  return isFile(row)
    ? { kind: 'file', paste, preview: start.preview }
    : { kind: 'text', paste, ...start };
}

/** A page's content, status and headers come from one look at the paste, so they always agree. */
export async function loadPastePage(
  services: Services,
  id: string,
  cacheable: boolean,
): Promise<PastePage> {
  try {
    const paste = await openPaste(services, id, { want: 'page' });
    const view = await viewOf(services, paste);
    return {
      view,
      status: 200,
      headers: audienceHeaders(services, paste, cacheable ? 'page' : null),
    };
  } catch (error) {
    const problem = toProblem(error, services.log);
    const headers = { ...UNCACHED, ...problemHeaders(problem) };
    return { view: { kind: 'problem', problem }, status: problem.status, headers };
  }
}
