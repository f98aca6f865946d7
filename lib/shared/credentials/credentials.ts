import { privateKeys, providerTokens, urlPasswords } from './formatted-secrets';
import { looksGenerated } from './generated';
import { kubernetesSecrets } from './kubernetes-secrets';
import { loginSearchesFor } from './login-secrets';
import { namedSecrets } from './named-secrets';
import { awsSecrets, cookieSecrets } from './placed-secrets';
import { shortlist } from './warnings';
import { MAX_CREDENTIALS } from '../limits';
import { lineBreakOf } from '../charsets/line-break';

export { MAX_CREDENTIALS };

export interface Credential {
  /** A readable name, such as "AWS access key". */
  kind: string;
  /** It has no provider's form, and only looks like a secret. That warns, and never refuses. */
  likely?: true;
  /** From 1. */
  line: number;
  /** The secret is `text.slice(start, end)`. */
  start: number;
  end: number;
}

export type Secret = Omit<Credential, 'line'>;

/** Where two find the same secret, the earlier one names it, unless only the later is certain. */
const SEARCHES = [
  privateKeys,
  urlPasswords,
  providerTokens,
  awsSecrets,
  kubernetesSecrets,
  cookieSecrets,
  namedSecrets,
];

/** What a better finding leaves of `secret` on one side, as in `token=KNOWN:MORE`. It must go too. */
function restOf(text: string, { kind }: Secret, from: number, to: number): Secret[] {
  const start = from + text.slice(from, to).search(/(?<!%[\dA-F]?)[A-Za-z0-9]|$/);
  const end = /[:=|,;]/.test(text.charAt(to - 1)) ? to - 1 : to;
  const rest = text.slice(start, end).replace(/%2F/g, '/');
  const isSecret = rest.length >= 16 && looksGenerated(rest);
  return isSecret ? [{ kind, likely: true, start, end }] : [];
}

function* merged(text: string, first: Iterator<Secret, void>, second: Iterator<Secret, void>) {
  const next = (secrets: Iterator<Secret, void>) => secrets.next().value ?? undefined;
  let [a, b] = [next(first), next(second)];
  while (a && b) {
    if (a.end <= b.start) {
      yield a;
      a = next(first);
    } else if (b.end <= a.start) {
      yield b;
      b = next(second);
    } else if (a.likely && !b.likely) {
      yield* restOf(text, a, a.start, b.start);
      a = restOf(text, a, b.end, a.end)[0] ?? next(first);
    } else {
      yield* restOf(text, b, b.start, a.start);
      b = restOf(text, b, a.end, b.end)[0] ?? next(second);
    }
  }
  for (; a; a = next(first)) yield a;
  for (; b; b = next(second)) yield b;
}

function* startingWith(first: Secret, rest: Iterable<Secret>) {
  yield first;
  yield* rest;
}

/** Every secret in a text, in order, and none overlapping another. */
export function secretsIn(text: string): IterableIterator<Secret> {
  let all: IterableIterator<Secret> | undefined;
  // Most searches find nothing, and merging those would slow down each finding of the others.
  for (const search of [...SEARCHES, ...loginSearchesFor(text)]) {
    const rest = search(text);
    const first = rest.next();
    if (first.done) continue;
    const found = startingWith(first.value, rest);
    all = all ? merged(text, all, found) : found;
  }
  return all ?? [].values();
}

/** Adds its line to each of some secrets, which are in order. */
export function withLines(text: string, secrets: Secret[]): Credential[] {
  const lineBreak = lineBreakOf(text);
  let line = 1;
  let nextBreak = text.indexOf(lineBreak);
  return secrets.map((secret) => {
    for (; nextBreak >= 0 && nextBreak < secret.start; line++) {
      nextBreak = text.indexOf(lineBreak, nextBreak + 1);
    }
    return { ...secret, line };
  });
}

/** Up to `MAX_CREDENTIALS` things in a text that look like live credentials, in order. */
export function findCredentials(text: string): Credential[] {
  return withLines(text, shortlist(secretsIn(text)));
}
