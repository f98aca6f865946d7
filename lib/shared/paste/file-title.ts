import { MAX_TITLE_CHARACTERS } from '../limits';

/** A name that would not pass as a title is mended, since nobody chose it as one. Its end is kept. */
export function titleOfFile(name: string): string {
  const oneLine = name.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/gu, ' ');
  return [...oneLine].slice(-MAX_TITLE_CHARACTERS).join('');
}
