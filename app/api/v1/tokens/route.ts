import { tokensRoute } from '@/lib/http/handlers/tokens';

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = tokensRoute;
