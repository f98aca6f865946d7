import { AddressBans } from '@/components/admin/address-bans';
import { BlockedHashes } from '@/components/admin/blocked-hashes';
import { adminMetadata, adminPage } from '../admin-page';

export const metadata = adminMetadata('Bans and blocks');

export default function BlocksPage() {
  return adminPage('/admin/blocks', () => (
    <div>
      <h1 className="mb-5 text-xl font-semibold">Bans and blocks</h1>
      <AddressBans />
      <BlockedHashes />
    </div>
  ));
}
