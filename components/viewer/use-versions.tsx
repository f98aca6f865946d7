import { GitCompare, History } from 'lucide-react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import type { Action } from './controls/action';
import { useChangesFromOriginal } from './use-changes-from-original';
import { useLazyDialog } from './use-lazy-dialog';

const HISTORY = { title: 'History', load: () => import('./versions/history-dialog') };
const COMPARE = { title: 'Compare', load: () => import('./compare/compare-dialog') };

export const hasVersions = ({ revision, superseded }: PasteMetadata) =>
  revision > 1 || superseded === true;

/** The ways from a paste to its other versions, its original, and any other paste. */
export function useVersions(paste: PasteMetadata, password: string | null, isMine: boolean) {
  const { id } = paste;
  const fromOriginal = useChangesFromOriginal(paste);
  const history = useLazyDialog(HISTORY, ({ HistoryDialog }, close) => (
    <HistoryDialog paste={paste} password={password} isMine={isMine} onClose={close} />
  ));
  const compare = useLazyDialog(COMPARE, ({ CompareDialog }, close) => (
    <CompareDialog id={id} onClose={close} />
  ));

  const actions: Action[] = [];
  const inMenu = { icon: GitCompare, place: 'menu' } as const;
  if (hasVersions(paste))
    actions.push({ label: 'History', icon: History, key: 'h', place: 'menu', does: history.open });
  if (fromOriginal)
    actions.push({ ...inMenu, label: 'Changes from the original', does: fromOriginal });
  if (!paste.burn) actions.push({ ...inMenu, label: 'Compare with…', does: compare.open });
  return { actions, openHistory: history.open, dialog: history.dialog || compare.dialog };
}
