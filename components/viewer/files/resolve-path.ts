import { encodeName } from '@/lib/shared/files/names';

/** The file that a relative link in `from` names. A path that starts with / is taken from the top of the paste. */
export function resolvePath(path: string, from: string): string {
  const base = `file:///${encodeName(from)}`;
  try {
    return decodeURIComponent(new URL(path, base).pathname.slice(1));
  } catch {
    return '';
  }
}
