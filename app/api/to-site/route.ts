import { toSiteRoute } from '@/lib/http/handlers/to-site';

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = toSiteRoute;
