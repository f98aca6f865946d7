import type { PasteMetadata, Problem } from '../api/api-types';
import { MIB } from '../units/size';

/** The viewer holds a text in memory several times over, so a longer one is offered as a file. */
export const MAX_VIEWED_BYTES = 16 * MIB;

/**
 * What the page of a paste is rendered from. It is the same for all who may see it. `author` is a
 * username, which only a public paste shows. A paste of several files has the kind and the
 * preview of the file that it opens at.
 */
export type PasteView =
  /** `preview` is the first lines, and `complete` says that they are the whole text. */
  | {
      kind: 'text';
      paste: PasteMetadata;
      preview: string;
      complete: boolean;
      author?: string;
      /** It takes an account, so the page went only to someone signed in, and the raw link is no use. */
      forMember?: true;
    }
  /** Binary, or a text too long to view, of which `preview` is the first lines. */
  | { kind: 'file'; paste: PasteMetadata; preview: string | null; author?: string }
  /** A password, view-limited or encrypted paste, or a member's files, which the browser opens. */
  | { kind: 'sealed'; paste: PasteMetadata }
  /** Only its owner is told anything of it, and only by the API. */
  | { kind: 'private' }
  /** The changes between two pastes, both of which the browser fetches. */
  | { kind: 'compare' }
  | { kind: 'problem'; problem: Problem };

export function isFile({ charset, size }: Pick<PasteMetadata, 'charset' | 'size'>): boolean {
  return charset === null || (size ?? 0) > MAX_VIEWED_BYTES;
}
