import type { PasteMetadata, Problem } from './api-types';

/** What the page of a paste is rendered from. It is the same for every visitor. */
export type PasteView =
  /** `preview` is the first lines, and `complete` says that they are the whole text. */
  | { kind: 'text'; paste: PasteMetadata; preview: string; complete: boolean }
  /** A password, burn or encrypted paste, which only the browser can open. */
  | { kind: 'sealed'; paste: PasteMetadata }
  | { kind: 'problem'; problem: Problem };
