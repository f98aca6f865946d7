import { getTable } from '@/lib/http/next-mount';

/** After a rewrite the request's own URL is still the one that was asked for. */
export const GET = (request: Request) => getTable().answer(request, '/api/to-site');
