import { inngestRoute } from '@/lib/http/handlers/inngest';

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = inngestRoute;
