/** Deeper levels are indented no further, or brackets alone could grow into gigabytes. */
const DEEPEST_INDENT = 24;
const LONGEST_RESULT = 64_000_000;

const BREAKS = Array.from({ length: DEEPEST_INDENT + 1 }, (_, depth) => `\n${'  '.repeat(depth)}`);

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function endOfString(json: string, start: number): number {
  let at = start + 1;
  while (json[at] !== '"') at += json[at] === '\\' ? 2 : 1;
  return at + 1;
}

/** Only white space changes: numbers, escapes, and repeated keys stay as they were written. */
function indent(json: string): string {
  const token = /\{\s*\}|\[\s*\]|[{}[\],:"]|[^\s{}[\],:"]+/g;
  const parts: string[] = [];
  let [depth, length] = [0, 0];
  const lineBreak = () => BREAKS[Math.min(depth, DEEPEST_INDENT)];

  for (let found; (found = token.exec(json));) {
    let part = found[0];
    if (part === '"') {
      token.lastIndex = endOfString(json, found.index);
      part = json.slice(found.index, token.lastIndex);
    } else if (part === '{' || part === '[') {
      depth++;
      part += lineBreak();
    } else if (part === '}' || part === ']') {
      depth--;
      part = lineBreak() + part;
    } else if (part === ',') part += lineBreak();
    else if (part === ':') part = ': ';
    else part = part.replace(/\s+/, '');

    length += part.length;
    if (length > LONGEST_RESULT) throw new Error('It would be too long once formatted.');
    parts.push(part);
  }
  return parts.join('');
}

/** Takes one JSON value, or one on each line. */
export function formatJson(text: string): string {
  if (isJson(text)) return `${indent(text)}\n`;
  const lines = text.split('\n').filter((line) => line.trim() !== '');
  if (!lines.every(isJson)) throw new Error('It is not valid JSON.');
  return `${lines.map(indent).join('\n')}\n`;
}
