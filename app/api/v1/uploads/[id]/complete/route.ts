import { completeUploadRoute } from '@/lib/http/handlers/uploads';

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = completeUploadRoute;
