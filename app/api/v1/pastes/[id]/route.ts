import { pasteRoute } from '@/lib/http/handlers/pastes';

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = pasteRoute;
