import { ownTakedownsRoute } from '@/lib/http/handlers/reports';

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = ownTakedownsRoute;
