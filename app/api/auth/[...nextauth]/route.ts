import { signInRoute } from '@/lib/http/handlers/sign-in';

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = signInRoute;
