import type { ReactNode } from 'react';
import type { ForkSource } from '@/lib/shared/pages/editor-settings';
import { tokenOf } from '../../browser/my-pastes';
import type { Written } from '../files/written';
import type { ForkEntry } from '../history-entry';
import type { Options } from '../options';

export interface ForkEdits {
  written: Written;
  options: Options;
  /** The account that made them. */
  owner: string | null;
  /** Without one, they are lost with the page. */
  hasDraft: boolean;
}

/** An editor that starts from a paste, to make a copy of it or, with `source.editing`, its next version. */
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

/** Null for an account's paste, which only its owner can edit. */
export function editTokenOf(source: ForkSource | undefined): string | null {
  return (source && tokenOf({ id: source.id, firstId: source.editing?.firstId })) ?? null;
}
