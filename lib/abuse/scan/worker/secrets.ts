import { findCredentials } from '@/lib/shared/credentials/credentials';
import type { Hit } from './layers';
import { lineAt } from './line-at';

/** The end of a line such as `ann@mail.org:sunshine1`. A colon and a path is a Git remote. */
const LOGIN = /@[\w-]{1,63}(?:\.[a-z]{2,12}){1,3}[:|][^\s/]{6,64}$/gim;
const MIN_LOGINS = 20;

function startOfLoginList(text: string): number | undefined {
  const logins = new Map<string, number>();
  for (const { 0: login, index } of text.matchAll(LOGIN)) {
    if (!logins.has(login)) logins.set(login, index);
    if (logins.size === MIN_LOGINS) return Math.min(...logins.values());
  }
  return undefined;
}

/** Likely secrets are one finding, however many kinds. Its name is what past dismissals are filed under. */
const LIKELY = { scanner: 'entropy', rule: 'named-secret' };

export function findSecrets(text: string): Hit[] {
  const hits = findCredentials(text).map(({ kind, line, likely }): Hit => ({
    ...(likely ? LIKELY : { scanner: 'credentials', rule: kind }),
    line: () => line,
  }));
  const logins = startOfLoginList(text);
  if (logins !== undefined) {
    hits.push({ scanner: 'credentials', rule: 'List of logins', line: lineAt(text, logins) });
  }
  return hits;
}
