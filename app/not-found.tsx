import { ProblemNotice } from '@/components/ui/problem-notice';
import { TopBar } from '@/components/ui/top-bar';
import { NO_SUCH_PAGE } from '@/lib/shared/pages/page-data';
import { getSiteName } from './page-context';

export default async function NotFound() {
  return (
    <>
      <TopBar siteName={await getSiteName()} />
      <ProblemNotice problem={{ code: 'not_found', detail: NO_SUCH_PAGE }} />
    </>
  );
}
