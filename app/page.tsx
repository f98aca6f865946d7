import { randomUUID } from 'node:crypto';
import { Editor } from '@/components/editor/editor';
import { getEditorSettings } from './page-context';

export default async function EditorPage() {
  const settings = await getEditorSettings();
  return <Editor settings={settings} formKey={randomUUID()} />;
}
