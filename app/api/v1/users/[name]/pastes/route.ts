import { publicPastesRoute } from '@/lib/http/handlers/owned-pastes';

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = publicPastesRoute;
