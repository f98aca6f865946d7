'use client';

import { useState } from 'react';
import type { PastePageData } from '@/lib/shared/pages/page-data';
import { ProblemNotice } from '../ui/problem-notice';
import { SiteLinks } from '../ui/site-links';
import { CompareLoader } from './compare/compare-loader';
import { ForMaker } from './maker/for-maker';
import { PasteScreen } from './paste-screen';
import { withPreview } from './preview-in-rows';
import { PrivateScreen } from './private-screen';
import { ReloadWhenReady } from './reload-when-ready';
import { NewestLink } from './versions/newest-link';

/** All that a paste's address can show. The server renders it, and the browser takes it over. */
export function PastePage(data: PastePageData) {
  const [view] = useState(() => withPreview(data));
  const { settings } = data;
  if (view.kind === 'private') return <PrivateScreen settings={settings} />;
  if (view.kind === 'compare') return <CompareLoader siteName={settings.siteName} />;
  if (view.kind !== 'problem') return <PasteScreen view={view} settings={settings} />;

  const { problem } = view;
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
