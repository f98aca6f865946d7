import { providerRoute } from '@/lib/http/handlers/accounts';

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = providerRoute;
