import type { Metadata } from 'next';
import { ProblemNotice } from '@/components/ui/problem-notice';
import { SiteLinks } from '@/components/ui/site-links';
import { TopBar } from '@/components/ui/top-bar';
import { ForMaker } from '@/components/viewer/maker/for-maker';
import { PasteScreen } from '@/components/viewer/paste-screen';
import { PrivateScreen } from '@/components/viewer/private-screen';
import { ReloadWhenReady } from '@/components/viewer/reload-when-ready';
import { findLanguage } from '@/lib/shared/languages';
import { parsePastePath } from '@/lib/shared/paste-id';
import { getPageConfig, getPasteView, getSiteSettings } from '../page-context';
import { pageMetadata } from './page-metadata';

export async function generateMetadata(): Promise<Metadata> {
  const [{ siteName }, view] = await Promise.all([getPageConfig(), getPasteView()]);
  return pageMetadata(view, siteName);
}

export default async function PastePage({ params }: { params: Promise<{ slug: string }> }) {
  const [{ slug }, settings, view] = await Promise.all([params, getSiteSettings(), getPasteView()]);
  const path = parsePastePath(`/${slug}`);
  const extension = path?.extension?.replace(/%2b/gi, '+');
  const language = extension ? findLanguage(extension) : null;
  if (view.kind === 'problem') {
    const { problem } = view;
    const isTakenDown = problem.reason === 'takedown' || problem.reason === 'legal';
    const screen = (
      <>
        <TopBar siteName={settings.siteName} />
        <ProblemNotice problem={problem}>
          {isTakenDown && <SiteLinks site={settings} contactFor="If that is a mistake, contact" />}
        </ProblemNotice>
        {problem.code === 'pending' && <ReloadWhenReady />}
      </>
    );
    if (!path || !(isTakenDown || problem.held)) return screen;
    return (
      <ForMaker id={path.id} problem={problem} settings={settings} language={language}>
        {screen}
      </ForMaker>
    );
  }
  if (view.kind === 'private') {
    return <PrivateScreen id={view.id} settings={settings} language={language} />;
  }
  return <PasteScreen view={view} settings={settings} language={language} />;
}
