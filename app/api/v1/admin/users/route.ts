import { usersRoute } from '@/lib/http/handlers/manage-users';

export const { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } = usersRoute;
