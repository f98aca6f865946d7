import { findCredentials } from '@/lib/shared/credentials/credentials';
import type { Budget } from './budget';
import { namedSecrets } from './entropy';
import type { Hit } from './layers';
import { lineAt } from './line-at';
import { lintSecrets } from './secretlint';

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

/** A secret that several scanners see is reported by the one that names it best. */
export async function findSecrets(text: string, budget: Budget): Promise<Hit[]> {
  const credentials = findCredentials(text);
  const known: { start: number; end: number }[] = [...credentials];
  const isNew = (start: number, end: number) =>
    !known.some((other) => start < other.end && other.start < end);
  const hits = credentials.map(({ kind, line }): Hit => {
    return { scanner: 'credentials', rule: kind, line: () => line };
  });

  for (const { rule, start, end } of await lintSecrets(text, budget)) {
    if (!isNew(start, end)) continue;
    known.push({ start, end });
    hits.push({ scanner: 'secretlint', rule, line: lineAt(text, start) });
  }
  for (const start of namedSecrets(text)) {
    if (!isNew(start, start + 1)) continue;
    hits.push({ scanner: 'entropy', rule: 'named-secret', line: lineAt(text, start) });
    break;
  }
  const logins = startOfLoginList(text);
  if (logins !== undefined) {
    hits.push({ scanner: 'credentials', rule: 'List of logins', line: lineAt(text, logins) });
  }
  return hits;
}
