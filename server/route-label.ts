import type { RouteLabel } from '@/lib/http/labels';
import type { RequestLine } from '@/lib/http/route';
import { findRoute } from '@/lib/http/table';
import { parseEmbedPath } from '@/lib/shared/pages/embed';
import { parseComparePath, parsePastePath } from '@/lib/shared/paste/paste-id';

/** A route names its own label. Whatever else is read is a page or a file of Next's. */
export function routeLabel(request: RequestLine): RouteLabel {
  const { method, path } = request;
  const match = findRoute(request);
  if (match) return match.route.label;
  if (method !== 'GET' && method !== 'HEAD') return 'other';
  if (parsePastePath(path) || parseComparePath(path) || parseEmbedPath(path)) return 'page';
  return path.startsWith('/_next/') || path === '/favicon.ico' ? 'asset' : 'site';
}
