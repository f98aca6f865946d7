const KEYWORDS = /^[ \t]*(?:meta:[ \t]*)?only_if_contains[ \t]*=[ \t]*"([^"\\\n]*)"/m;
const BLOCK_COMMENT = /\/\*[^]*?(?:\*\/|$)/g;

function escape(keyword: string): string {
  return keyword.replace(/[^\w ]/g, (character) => `\\${character}`);
}

/**
 * A run of YARA-X costs several milliseconds however little it reads, since its WebAssembly build
 * sets up a new scanner each time. So a rule may list, as `only_if_contains`, keywords of which
 * one is in all that it matches. This finds any of them, or is null if some rule lists none.
 */
export function keywordsOf(sources: string[]): RegExp | null {
  const keywords = new Set<string>();
  for (const source of sources) {
    // The word in a comment or a string looks like one more rule, which errs towards running.
    for (const rule of source.split(/\bcondition\s*(?::|\/[/*])/).slice(0, -1)) {
      const listed = KEYWORDS.exec(rule.replace(BLOCK_COMMENT, ''))?.[1];
      if (!listed) return null;
      for (const keyword of listed.split(',')) keywords.add(keyword.trim());
    }
  }
  return new RegExp([...keywords].map(escape).join('|'), 'i');
}
