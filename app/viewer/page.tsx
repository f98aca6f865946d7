// The shell of every paste's page. The build renders it once, and server/pages fills it.
import type { Metadata } from 'next';
import { Screen } from '@/components/ui/screen';
import { PastePage } from '@/components/viewer/paste-page';

export const dynamic = 'force-static';
export const metadata: Metadata = { title: null, description: null };

export default function ViewerShell() {
  return <Screen of={PastePage} />;
}
