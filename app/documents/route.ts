import { documentsRoute } from '@/lib/http/doors/hastebin';

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = documentsRoute;
