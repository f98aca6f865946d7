// A program can hold Markdown in its strings and comments, and Markdown can hold programs in its
// fences. Whichever opens first holds the other.

const FENCE = /^\s*(?:[-*] |\d+\. )?(`{3,}|~{3,})[^`]*$/;

/** A line that opens a string or comment of several lines, and the text that closes it. */
const OPENERS: [line: RegExp, closer: string][] = [
  [/(?:^\s*|[=(,:+[]\s*|return |@\w+ )(?:[rfbus$]{1,2}|~\w)?("""|''')(?!.*\1)/i, '$1'],
  [/^\s*(?:(?:\w+ ){0,3}[\w.$]+(?:: \w+)?(?: ?[:+]?=|\()|return) ?[\w.]*`[^`]*$/, '`'],
  [/^(?:(?:\w+ )?\$?\w+ ?=|\s*(?:echo|printf)) ?(["'])(?:(?!\1).)*$/, '$1'],
  [/^[^`]*<<[<~-]? ?["'\\]?([A-Z_]{2,})\b[^`]*$/, '$1'],
  [/[=(,] ?r(#+)"(?!.*"\1)/, '"$1'],
  [/[=(,] ?R"(\w*)\((?!.*\)\1")/, ')$1"'],
  [/[=(,] ?@(["'])$/, '$1@'],
  [/(?:^--|[=(] ?)\[(=*)\[$/, ']$1]'],
  [/^\s*\/\*(?!.*\*\/)/, '*/'],
  [/^=begin\b/, '=end'],
  [/^\s*<#(?!.*#>)/, '#>'],
  [/^\s*\{-(?!.*-\})/, '-}'],
];

function closerOf(line: string): string | undefined {
  for (const [opener, closer] of OPENERS) {
    const found = opener.exec(line);
    if (found) return closer.replace('$1', found[1] ?? '');
  }
}

const indentOf = (line: string) => line.search(/\S|$/);

/** For a line that opens a string or comment, a test of whether a later line is past its contents. */
function quoteEnd(line: string): ((later: string) => boolean) | undefined {
  if (/^\s*(?:- )?[\w.-]+: [|>][+-]?$/.test(line)) {
    return (later) => later.trim() !== '' && indentOf(later) <= indentOf(line);
  }
  const closer = closerOf(line);
  if (closer) return (later) => later.replace(/\\.|`{3,}/g, '').includes(closer);
}

/**
 * `unquoted` lacks what is inside strings, heredocs and block comments. `bare` also lacks what
 * Markdown would show as code or as front matter, and so is what it would run together as prose.
 */
export function aroundMarkdown(lines: string[]): { unquoted: string[]; bare: string[] } {
  const matterEnd = lines[0] === '---' ? lines.indexOf('---', 1) + 1 : 0;
  const unquoted = lines.slice(0, matterEnd);
  const bare: string[] = [];
  let fence: string | undefined;
  let endsQuote: ReturnType<typeof quoteEnd>;
  let isIndentedCode = false;

  for (const line of lines.slice(matterEnd)) {
    if (endsQuote && !endsQuote(line)) continue;
    const wasQuoted = endsQuote !== undefined;
    endsQuote = undefined;
    const followsBlank = unquoted.at(-1)?.trim() === '';
    unquoted.push(line);
    if (fence) {
      if (line.trim().startsWith(fence)) fence = undefined;
      continue;
    }
    fence = FENCE.exec(line)?.[1];
    if (fence || line.trim() === '') continue;
    isIndentedCode = /^(?: {4}|\t)/.test(line) && (isIndentedCode || followsBlank);
    if (!isIndentedCode) bare.push(line);
    // The quotes that close a string look like those that open one.
    if (!wasQuoted || /: [|>]/.test(line)) endsQuote = quoteEnd(line);
  }
  return { unquoted, bare };
}

/** Headings, which may be comments, and lines that only Markdown has. */
const SAYS_NOTHING = /^\s*(?:#|[-=]{3,}$)/;
const MARKUP = /^\s*(?:[<[!|>]|[-*+] |\*\*|\d+\. )/;
const STATEMENT =
  /[;{}([\\]$|\w\(.*\),?$|^\s*(?:\w+ )?[\w.$-]+ ?(?:[:+?]?=|<-)|^\s*[a-z_][\w.-]*:(?: \S+)?$|^\s*[a-z][\w-]* (?:\S+ )*(?:--?[a-z]|[~.]?\/\w|\$[\w{(])/;

/** Whether most of these lines are statements or settings, in a language that has no clues. */
export function areMostlyCode(lines: string[]): boolean {
  const telling = lines.filter((line) => !SAYS_NOTHING.test(line));
  const code = telling.filter(
    (line) => !MARKUP.test(line) && STATEMENT.test(line.replace(/`[^`]*`/g, '')),
  );
  return code.length > 1 && code.length * 2 >= telling.length;
}
