import { LookUp } from '@/components/admin/look-up';
import { adminMetadata, adminPage } from '../admin-page';

export const metadata = adminMetadata('Look up a paste');

export default function LookUpPage() {
  return adminPage('/admin/paste', () => <LookUp />);
}
