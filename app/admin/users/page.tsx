import { Users } from '@/components/admin/users/users';
import { getPageConfig } from '../../page-context';
import { adminMetadata, adminPage } from '../admin-page';

export const metadata = adminMetadata('Users');

export default async function UsersPage() {
  const { signup } = await getPageConfig();
  return adminPage('/admin/users', (me) => <Users me={me} canInvite={signup !== 'closed'} />);
}
