import { emailRoute } from '@/lib/http/handlers/accounts';

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = emailRoute;
