import type { Metadata } from 'next';
import { ProblemNotice } from '@/components/ui/problem-notice';
import { TopBar } from '@/components/ui/top-bar';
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
  if (view.kind === 'problem') {
    return (
      <>
        <TopBar siteName={settings.siteName} />
        <ProblemNotice problem={view.problem} />
        {view.problem.code === 'pending' && <ReloadWhenReady />}
      </>
    );
  }
  const extension = parsePastePath(`/${slug}`)?.extension?.replace(/%2b/gi, '+');
  const language = extension ? findLanguage(extension) : null;
  if (view.kind === 'private') {
    return <PrivateScreen id={view.id} settings={settings} language={language} />;
  }
  return <PasteScreen view={view} settings={settings} language={language} />;
}
