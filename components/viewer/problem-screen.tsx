import type { Problem } from '@/lib/shared/api/api-types';
import type { SiteSettings } from '@/lib/shared/pages/editor-settings';
import { ProblemNotice, type ShownProblem } from '../ui/problem-notice';
import { SiteLinks } from '../ui/site-links';
import { ForMaker } from './maker/for-maker';
import { ReloadWhenReady } from './reload-when-ready';
import { SignInLink } from './sign-in-link';
import { NewestLink } from './versions/newest-link';

const actionFor = ({ code }: ShownProblem) => code === 'unauthenticated' && <SignInLink />;

/** For a paste that has ended, or a session that has, since its page was loaded. */
export function LateProblem(props: { id: string; siteName: string; problem: ShownProblem }) {
  const { id, siteName, problem } = props;
  return (
    <ProblemNotice siteName={siteName} problem={problem} action={actionFor(problem)}>
      {problem.superseded && <NewestLink id={id} />}
    </ProblemNotice>
  );
}

export function ProblemScreen({ problem, settings }: { problem: Problem; settings: SiteSettings }) {
  const isTakenDown = problem.reason === 'takedown' || problem.reason === 'legal';
  const screen = (
    <ProblemNotice siteName={settings.siteName} problem={problem} action={actionFor(problem)}>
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
