import { claimRoute } from '@/lib/http/handlers/owned-pastes';

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = claimRoute;
