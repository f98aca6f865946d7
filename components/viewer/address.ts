// One page serves every spelling of a paste's address, so only the browser knows which was used.
import { findLanguage } from '@/lib/shared/languages/languages';
import { parsePastePath } from '@/lib/shared/paste/paste-id';

export function idInAddress(): string {
  return parsePastePath(location.pathname)?.id ?? '';
}

/** The one that the address asks for, as in `/ID.py`. */
export function languageInAddress(): string | null {
  const extension = parsePastePath(location.pathname)?.extension;
  return extension ? findLanguage(extension.replace(/%2b/gi, '+')) : null;
}
