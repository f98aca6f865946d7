import { filtersIn, takedownsAddress } from '@/components/admin/takedowns/filters';
import { Takedowns } from '@/components/admin/takedowns/takedowns';
import { adminMetadata, adminPage } from '../admin-page';

export const metadata = adminMetadata('Takedowns');

export default async function TakedownsPage(props: {
  searchParams: Promise<Record<string, unknown>>;
}) {
  const filters = filtersIn(await props.searchParams);
  const content = () => <Takedowns initial={filters} />;
  return adminPage('/admin/takedowns', content, takedownsAddress(filters));
}
