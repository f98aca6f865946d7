import { pasteAuditRoute } from '@/lib/http/handlers/audit';

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = pasteAuditRoute;
