import {
  Copy,
  Download,
  Eye,
  FileText,
  Hash,
  Keyboard,
  Printer,
  Search,
  TextWrap,
} from 'lucide-react';
import type { Action } from './controls/action';
import type { Reading } from './use-reading';

type Deeds = Record<'find' | 'copy' | 'download' | 'goTo' | 'help', Action['does']> & {
  /** An encrypted or burned paste has no raw form to go to. */
  raw?: Action['does'];
};

/** Everything that the toolbar, the menu, the keys and their help offer, in that order. */
export function viewerActions(reading: Reading, others: Action[], deeds: Deeds): Action[] {
  const { rich, view, wraps } = reading;
  const switchView = rich && (() => reading.setView(view === 'source' ? rich : 'source'));
  const wrap = () => reading.setWraps(!wraps);
  const all: (Omit<Action, 'does'> & { does?: Action['does'] | null })[] = [
    { label: 'Find', icon: Search, key: '/', place: rich ? 'wide' : 'toolbar', does: deeds.find },
    { label: 'Copy', icon: Copy, key: 'c', place: 'toolbar', does: deeds.copy },
    { label: 'Raw', icon: FileText, key: 'r', place: 'wide', does: deeds.raw },
    { label: 'Download', icon: Download, key: 'd', place: 'wide', does: deeds.download },
    ...others.filter(({ place }) => place !== 'menu'),
    { label: 'Go to line', icon: Hash, key: 'l', place: 'menu', does: deeds.goTo },
    ...(reading.log.outline?.actions ?? []),
    { label: 'Switch view', icon: Eye, key: 'v', place: 'menu', does: switchView },
    {
      label: wraps ? 'Unwrap lines' : 'Wrap lines',
      icon: TextWrap,
      key: 'w',
      place: 'menu',
      does: wrap,
    },
    { label: 'Print', icon: Printer, place: 'menu', does: () => print() },
    { label: 'Shortcuts', icon: Keyboard, key: '?', place: 'menu', does: deeds.help },
    ...others.filter(({ place }) => place === 'menu'),
  ];
  return all.filter((action): action is Action => Boolean(action.does));
}
