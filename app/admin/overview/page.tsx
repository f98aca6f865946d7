import { Overview } from '@/components/admin/overview/overview';
import { adminMetadata, adminPage } from '../admin-page';

export const metadata = adminMetadata('Overview');

export default function OverviewPage() {
  return adminPage('/admin/overview', (me) => <Overview isAdmin={me.role === 'admin'} />);
}
