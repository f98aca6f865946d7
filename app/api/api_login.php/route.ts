import { apiLoginRoute } from '@/lib/http/doors/pastebin/routes';

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = apiLoginRoute;
