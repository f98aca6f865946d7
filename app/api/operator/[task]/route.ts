import { operatorRoute } from '@/lib/http/handlers/operator';

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = operatorRoute;
