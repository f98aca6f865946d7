// The shell of the front page. The build renders it once, and server/pages fills it.
import type { Metadata } from 'next';
import { Editor } from '@/components/editor/editor';
import { Screen } from '@/components/ui/screen';

export const dynamic = 'force-static';
export const metadata: Metadata = { title: null, description: null };

export default function EditorShell() {
  return <Screen of={Editor} />;
}
