import type { Metadata } from 'next';
import { RecentPastes } from '@/components/share/recent-pastes';
import { buttonClass } from '@/components/ui/button';
import { TopBar } from '@/components/ui/top-bar';
import { getPageConfig } from '../page-context';

export const metadata: Metadata = { title: 'Recent pastes', robots: { index: false } };

export default async function RecentPage() {
  const { siteName, anonymousPastes } = await getPageConfig();
  return (
    <>
      <TopBar siteName={siteName}>
        <a href="/docs" className={buttonClass('quiet', 'ml-auto')}>
          API
        </a>
        <a href="/" className={buttonClass('primary')}>
          New paste
        </a>
      </TopBar>
      <RecentPastes anonymousPastes={anonymousPastes} />
    </>
  );
}
