import { ProblemNotice } from '@/components/ui/problem-notice';
import { NO_SUCH_PAGE } from '@/lib/shared/pages/page-data';
import { getSiteName } from './page-context';

export default async function NotFound() {
  const problem = { code: 'not_found', detail: NO_SUCH_PAGE } as const;
  return <ProblemNotice siteName={await getSiteName()} problem={problem} />;
}
