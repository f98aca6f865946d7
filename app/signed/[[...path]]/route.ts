import { signedRoute } from '@/lib/http/handlers/raw';

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = signedRoute;
