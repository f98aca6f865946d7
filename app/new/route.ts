import { formRoute } from '@/lib/http/handlers/form';

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = formRoute;
