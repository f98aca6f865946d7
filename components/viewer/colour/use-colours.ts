import { useMemo, useSyncExternalStore } from 'react';
import { PLAIN_TEXT, TERMINAL } from '@/lib/shared/languages/languages';
import { Colourer } from './colourer';

export const hasGrammar = (language: string) => language !== PLAIN_TEXT && language !== TERMINAL;

const neverChanges = () => () => {};
const unchanged = () => 0;

/** Draws again as colours arrive. Null for a language that has none. */
export function useColours(language: string): Colourer | null {
  const colourer = useMemo(
    () => (hasGrammar(language) ? new Colourer(language) : null),
    [language],
  );
  useSyncExternalStore(
    colourer?.subscribe ?? neverChanges,
    colourer?.getVersion ?? unchanged,
    unchanged,
  );
  return colourer;
}
