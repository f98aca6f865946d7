import { TopBar } from '@/components/ui/top-bar';
import { getPageConfig } from './page-context';

export default async function EditorPage() {
  const { siteName } = await getPageConfig();
  return <TopBar siteName={siteName} />;
}
