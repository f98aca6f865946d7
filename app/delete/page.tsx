import type { Metadata } from 'next';
import { DeletePage } from '@/components/share/delete-page';
import { getPageConfig } from '../page-context';

export const metadata: Metadata = { title: 'Delete a paste', robots: { index: false } };

export default async function DeleteLinkPage() {
  const { siteName } = await getPageConfig();
  return <DeletePage siteName={siteName} />;
}
