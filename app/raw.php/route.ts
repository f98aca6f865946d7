export { GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS } from '@/lib/http/next-mount';
