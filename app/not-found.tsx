import { ProblemNotice } from '@/components/ui/problem-notice';
import { TopBar } from '@/components/ui/top-bar';
import { getPageConfig } from './page-context';

export default async function NotFound() {
  const { siteName } = await getPageConfig();
  const detail = 'There is nothing at this address. Check that the whole link was copied.';
  return (
    <>
      <TopBar siteName={siteName} />
      <ProblemNotice problem={{ code: 'not_found', detail }} />
    </>
  );
}
