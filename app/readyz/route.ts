import { readyRoute } from '@/lib/http/handlers/health';

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = readyRoute;
