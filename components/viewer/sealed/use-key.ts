import { useEffect, useState } from 'react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { canEncrypt, keyMatches } from '@/lib/shared/encryption/encryption';
import { parseFragment } from '@/lib/shared/paste/fragment';
import { useHash } from '../../browser/use-hash';
import { useHydrated } from '../../browser/use-browser-fact';

export type KeyFault = 'missing' | 'wrong' | 'unsupported';

/** Checks the link's key against the paste's metadata, which asks the server for nothing. */
export function useKey({ encrypted, keyCheck = '' }: PasteMetadata) {
  const { key } = parseFragment(useHash());
  const isHydrated = useHydrated();
  const [checked, setChecked] = useState<{ key: string; matches: boolean } | null>(null);

  useEffect(() => {
    if (!encrypted || !key || !canEncrypt()) return;
    let isCurrent = true;
    void keyMatches(key, keyCheck).then((matches) => isCurrent && setChecked({ key, matches }));
    return () => void (isCurrent = false);
  }, [encrypted, key, keyCheck]);

  function state(): KeyFault | 'checking' | 'ready' {
    if (!isHydrated) return 'checking';
    if (!encrypted) return 'ready';
    if (!canEncrypt()) return 'unsupported';
    if (!key) return 'missing';
    if (checked?.key !== key) return 'checking';
    return checked.matches ? 'ready' : 'wrong';
  }
  return { key, state: state() };
}
