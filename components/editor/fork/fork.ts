import type { EditorState } from '@codemirror/state';
import type { ReactNode } from 'react';
import type { ForkSource } from '@/lib/shared/pages/editor-settings';
import type { ForkEntry } from '../history-entry';
import type { Options } from '../options';

export interface ForkEdits {
  state: EditorState;
  options: Options;
  /** The account that made them. */
  owner: string | null;
  /** Without one, they are lost with the page. */
  hasDraft: boolean;
}

export interface Fork {
  entry: ForkEntry;
  source: ForkSource;
  /** The source's bytes are gone, and the text comes from the draft. */
  isReloaded?: boolean;
  /** As they were when the author went Back. */
  edits?: ForkEdits | null;
  /** Null once there is nothing left to lose. */
  onEdits?(edits: ForkEdits | null): void;
  /** Fills the window, even if Back has closed the editor. */
  show?(page: ReactNode): void;
}
