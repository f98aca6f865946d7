import { ProblemNotice } from '@/components/ui/problem-notice';
import { TopBar } from '@/components/ui/top-bar';
import { getPageConfig, getPasteView } from '../page-context';

export default async function PastePage() {
  const [{ siteName }, view] = await Promise.all([getPageConfig(), getPasteView()]);
  return (
    <>
      <TopBar siteName={siteName} />
      {view.kind === 'problem' && <ProblemNotice problem={view.problem} />}
      {view.kind === 'text' && <pre>{view.preview}</pre>}
    </>
  );
}
