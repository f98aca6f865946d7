// The checks on a request for a page that Next renders.
import type { Client } from '@/lib/callers/client';
import { limitRead } from '@/lib/callers/limits';
import type { Services } from '@/lib/services';
import { PastewellError } from '@/lib/shared/errors';
import { NO_SUCH_PAGE } from '@/lib/shared/pages/page-data';
import { hasStrayEscapes } from './page-gate';
import { problemHeaders, toProblem } from './problems';
import { PLAIN_TEXT } from './responses';

/** Counts the request, or throws its refusal. */
export function admitPage(services: Services, client: Client, method: string, url: URL): void {
  limitRead(services, client);
  if (hasStrayEscapes(url) || url.pathname.startsWith('/_next/static/'))
    throw new PastewellError('not_found', NO_SUCH_PAGE);
  // Next redirects any method to the same path with single slashes.
  if (method === 'GET' || method === 'HEAD' || url.pathname.includes('//')) return;
  // Under plain `next start`, curl's post to a request link ends here. It must not become an ordinary paste.
  const [, requestId] = /^\/r\/(\w+)/.exec(url.pathname) ?? [];
  const call = requestId ? `requests/${requestId}/pastes` : 'pastes';
  throw new PastewellError(
    'method_not_allowed',
    `This URL accepts only GET, HEAD. To make a paste, POST its text to ${services.config.siteUrl}/api/v1/${call}`,
  );
}

/** One sentence, which costs far less than a page. */
export function pageRefusal({ log }: Services, error: unknown) {
  const problem = toProblem(error, log);
  const allow = problem.code === 'method_not_allowed' && { Allow: 'GET, HEAD' };
  return {
    status: problem.status,
    headers: { ...PLAIN_TEXT, ...allow, ...problemHeaders(problem) },
    text: `${problem.detail}\n`,
  };
}
