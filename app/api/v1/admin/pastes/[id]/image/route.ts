import { imageRoute } from '@/lib/http/handlers/moderate-pastes';

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = imageRoute;
