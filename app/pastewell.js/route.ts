import { clientFileRoute } from '@/lib/http/doors/client-file';

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = clientFileRoute('dist/client.js');
