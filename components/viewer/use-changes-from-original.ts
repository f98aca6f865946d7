import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { formatFragment, parseFragment } from '@/lib/shared/paste/fragment';
import { useHash } from '../browser/use-hash';

/** The address of a fork's comparison with its original, with the key of an encrypted fork. */
export function useChangesFromOriginal({ id, forkOf }: PasteMetadata): string | null {
  const { key } = parseFragment(useHash());
  return forkOf && `/${forkOf}/compare/${id}${formatFragment({ key })}`;
}
