import { metricsRoute } from '@/lib/http/handlers/metrics';

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = metricsRoute;
