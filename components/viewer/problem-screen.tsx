import type { Problem } from '@/lib/shared/api/api-types';
import type { SiteSettings } from '@/lib/shared/pages/editor-settings';
import { ProblemNotice } from '../ui/problem-notice';
import { SiteLinks } from '../ui/site-links';
import { ForMaker } from './maker/for-maker';
import { ReloadWhenReady } from './reload-when-ready';
import { NewestLink } from './versions/newest-link';

export function ProblemScreen({ problem, settings }: { problem: Problem; settings: SiteSettings }) {
  const isTakenDown = problem.reason === 'takedown' || problem.reason === 'legal';
  const screen = (
    <ProblemNotice siteName={settings.siteName} problem={problem}>
      {isTakenDown && <SiteLinks site={settings} contactFor="If that is a mistake, contact" />}
      {problem.latestId && <NewestLink id={problem.latestId} />}
      {problem.code === 'pending' && <ReloadWhenReady />}
    </ProblemNotice>
  );
  if (!isTakenDown && !problem.held) return screen;
  return (
    <ForMaker problem={problem} settings={settings}>
      {screen}
    </ForMaker>
  );
}
