import { bansRoute } from '@/lib/http/handlers/sanctions';

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = bansRoute;
