import type { Metadata } from 'next';
import { ProblemNotice } from '@/components/ui/problem-notice';
import { TopBar } from '@/components/ui/top-bar';
import { PasteScreen } from '@/components/viewer/paste-screen';
import { findLanguage } from '@/lib/shared/languages';
import { parsePastePath } from '@/lib/shared/paste-id';
import { getEditorSettings, getPageConfig, getPasteView } from '../page-context';
import { pageMetadata } from './page-metadata';

export async function generateMetadata(): Promise<Metadata> {
  const [{ siteName }, view] = await Promise.all([getPageConfig(), getPasteView()]);
  return pageMetadata(view, siteName);
}

export default async function PastePage({ params }: { params: Promise<{ slug: string }> }) {
  const [{ slug }, settings, view] = await Promise.all([
    params,
    getEditorSettings(),
    getPasteView(),
  ]);
  if (view.kind === 'problem') {
    return (
      <>
        <TopBar siteName={settings.siteName} />
        <ProblemNotice problem={view.problem} />
      </>
    );
  }
  const extension = parsePastePath(`/${slug}`)?.extension?.replace(/%2b/gi, '+');
  const language = extension ? findLanguage(extension) : null;
  return <PasteScreen view={view} settings={settings} language={language} />;
}
