import { auditRoute } from '@/lib/http/handlers/audit';

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = auditRoute;
