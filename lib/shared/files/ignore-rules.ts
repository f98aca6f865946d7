// What git would ignore. Each file's patterns are relative to its own folder, and the deepest match wins.
import ignore, { type Ignore } from 'ignore';
import { lineBreakOf } from '../charsets/line-break';

interface Scope {
  /** A path as the patterns spell it: from their folder, with / between its parts. */
  within(path: string): string;
  ignorecase: boolean;
}

/** The deepest first. */
export type IgnoreRules = (Scope & { patterns: Ignore })[];

export function parseRules(text: string, scope: Scope): IgnoreRules {
  const lines = text.replaceAll(lineBreakOf(text), '\n');
  return [{ ...scope, patterns: ignore({ ignorecase: scope.ignorecase }).add(lines) }];
}

export function isIgnored(rules: IgnoreRules, path: string, isFolder: boolean): boolean {
  for (const { within, patterns } of rules) {
    const { ignored, unignored } = patterns.test(within(path) + (isFolder ? '/' : ''));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** The outer rules, as they hold for what is in a folder that is not ignored. */
export function entering(rules: IgnoreRules, folder: string): IgnoreRules {
  // Patterns that name the folder were overruled by a deeper file, and must not hide what is in it.
  return rules.map((rule) => {
    const { within, ignorecase, patterns } = rule;
    const name = `${within(folder)}/`;
    if (!patterns.ignores(name)) return rule;
    const exception = `!/${name.replace(/[\\*?[\]]/g, '\\$&')}`;
    return { ...rule, patterns: ignore({ ignorecase }).add(patterns).add(exception) };
  });
}
