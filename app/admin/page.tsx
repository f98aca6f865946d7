import { Queue } from '@/components/admin/queue';
import { adminMetadata, adminPage } from './admin-page';

export const metadata = adminMetadata('Queue');

export default function QueuePage() {
  return adminPage('/admin', () => <Queue />);
}
