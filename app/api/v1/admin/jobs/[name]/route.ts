import { jobRoute } from '@/lib/http/handlers/jobs';

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = jobRoute;
