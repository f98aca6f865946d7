import { Download, FileText } from 'lucide-react';
import { formatSize } from '@/lib/shared/units/size';
import { TopBar } from '../../ui/top-bar';
import type { FileContent } from '../content';
import { type Action, perform } from '../controls/action';
import { ActionBar } from '../controls/action-bar';
import { PasteFacts } from '../controls/paste-facts';
import { PasteTitle } from '../controls/paste-title';
import { STATUS_BAR } from '../controls/status-bar';
import { useToast } from '../controls/use-toast';
import { BurnNotice } from '../sealed/burn-notice';
import { useExports } from '../use-exports';
import { useShortcuts } from '../../browser/use-shortcuts';
import type { ViewerProps } from '../viewer';
import { FileBody } from './file-body';

type FileViewProps = Omit<ViewerProps, 'content' | 'opening'> & { content: FileContent };

function kindOf({ imageType, charset }: FileContent): string {
  if (imageType) return `${imageType.replace('image/', '').toUpperCase()} image`;
  return charset === null ? 'Binary file' : 'Text file';
}

export function FileView({ paste, content, ...props }: FileViewProps) {
  const toast = useToast();
  const { download, raw, editorActions } = useExports(paste, content, toast.say);
  const own: Action[] = [
    { label: 'Download', icon: Download, key: 'd', place: 'toolbar', does: download },
  ];
  if (raw && content.charset !== null) {
    own.unshift({ label: 'Raw', icon: FileText, key: 'r', place: 'wide', does: raw });
  }
  const actions = [...own, ...editorActions(props.editorStarts), ...props.actions];
  useShortcuts(Object.fromEntries(actions.map((one) => [one.key ?? '', () => perform(one)])));

  return (
    <div className="paste-frame">
      <TopBar siteName={props.siteName}>
        <PasteTitle title={content.title} />
        <ActionBar actions={actions} />
      </TopBar>
      <div className="shrink-0">{props.strip}</div>
      <main className="flex min-h-0 flex-1 flex-col">
        {paste.burn && <BurnNotice paste={paste} />}
        <FileBody content={content} download={download} />
        {toast.element}
      </main>
      <footer className={STATUS_BAR}>
        <span className="pl-1.5">{kindOf(content)}</span>
        <span className="mr-auto">{formatSize(content.size)}</span>
        <PasteFacts paste={paste} author={props.author} />
      </footer>
    </div>
  );
}
