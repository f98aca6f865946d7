import { unknownApiRoute } from '@/lib/http/handlers/unknown';

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = unknownApiRoute;
