import { Flag } from 'lucide-react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import type { SiteSettings } from '@/lib/shared/pages/editor-settings';
import type { Action } from './controls/action';
import { useLazyDialog } from './use-lazy-dialog';

const DIALOG = { title: 'Report', load: () => import('./dialogs/report-dialog') };

export function useReport(paste: PasteMetadata, settings: SiteSettings, isErased: boolean) {
  const { open, dialog } = useLazyDialog(DIALOG, ({ ReportDialog }, close) => (
    <ReportDialog paste={paste} settings={settings} isErased={isErased} onClose={close} />
  ));
  const action: Action = { label: 'Report', icon: Flag, place: 'menu', does: open };
  return { action, dialog };
}
