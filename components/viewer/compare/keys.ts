// Two encrypted pastes may have different keys, so a comparison's link can hold `key=` twice.
import { parseFragment } from '@/lib/shared/paste/fragment';

export const keysIn = (hash: string) =>
  hash.split('&').flatMap((part) => parseFragment(part).key ?? []);

export function keysFragment(keys: string[]): string {
  return keys.length === 0 ? '' : `#${[...new Set(keys)].map((key) => `key=${key}`).join('&')}`;
}
