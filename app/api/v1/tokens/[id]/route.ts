import { tokenRoute } from '@/lib/http/handlers/tokens';

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = tokenRoute;
