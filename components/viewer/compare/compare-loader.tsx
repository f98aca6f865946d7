import { GitCompare } from 'lucide-react';
import { unreachable } from '../../browser/api';
import { Notice } from '../../ui/notice';
import { TopBar } from '../../ui/top-bar';
import { useWork } from '../use-work';

const load = () => import('./compare-screen').catch(() => Promise.reject(unreachable()));

/** Keeps the code for comparing out of every other paste's page. */
export function CompareLoader({ siteName }: { siteName: string }) {
  const { value, failure } = useWork(load);
  if (value) return <value.CompareScreen siteName={siteName} />;
  return (
    <>
      <TopBar siteName={siteName} />
      <Notice icon={<GitCompare />} title="Changes">
        <p role="status" className="text-muted noscript:hidden">
          {failure ?? 'Loading…'}
        </p>
        <p className="hidden text-warning noscript:block">
          To compare pastes, turn on JavaScript or use <code>pastewell diff</code>.
        </p>
      </Notice>
    </>
  );
}
