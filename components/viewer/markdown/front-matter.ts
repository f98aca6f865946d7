import type { Element } from 'hast';
import { formatCount } from '@/lib/shared/units/count';
import { element, unrendered } from './nodes';

const LONGEST = 20_000;
const MOST_ALIASES = 100;
/** An alias may name the value that holds it. */
const DEEPEST = 10;
const MOST_VALUES = 1000;

const FENCED = /^---[ \t]*\r?\n((?:[^\n]*\n)*?)(?:---|\.\.\.)[ \t]*(?:\r?\n|$)/;
/** Without a key to start with, the same lines are a rule and what follows it. */
const STARTS_WITH_KEY = /^(?:(?:#.*)?\r?\n)*(?:[\p{L}\p{N}_"'$@][^\n:]*):\s/u;

export function splitFrontMatter(text: string): { yaml?: string; body: string } {
  const [fenced, yaml = ''] = FENCED.exec(text) ?? [];
  return fenced && STARTS_WITH_KEY.test(yaml)
    ? { yaml, body: text.slice(fenced.length) }
    : { body: text };
}

function tableOf(fields: unknown): Element {
  let values = 0;

  function draw(value: unknown, depth: number): Element | string {
    if (depth > DEEPEST || ++values > MOST_VALUES) throw new RangeError();
    const inside = (tag: string, part: unknown, properties = {}) =>
      element(tag, properties, draw(part, depth + 1));
    if (Array.isArray(value)) return element('ul', {}, ...value.map((item) => inside('li', item)));
    if (!(value instanceof Map)) return typeof value === 'string' ? value : '';
    const rows = Array.from(value, ([key, field]) =>
      element('tr', {}, inside('th', key, { scope: 'row' }), inside('td', field)),
    );
    return element('table', {}, element('tbody', {}, ...rows));
  }
  return element('div', { className: ['front-matter'] }, draw(fields, 0));
}

/** A small table, in which every value is text as it was typed. */
export async function drawFrontMatter(yaml: string): Promise<Element> {
  const asSource = (why: string) => unrendered(yaml.trimEnd(), `This front matter ${why}.`);
  if (yaml.length > LONGEST) return asSource(`is longer than ${formatCount(LONGEST)} characters`);
  const { parseDocument } = await import('yaml');
  const parsed = parseDocument(yaml, { schema: 'failsafe', resolveKnownTags: false });
  const [error] = parsed.errors;
  if (error) return asSource(`is not valid YAML, at its line ${error.linePos?.[0].line ?? 1}`);
  try {
    return tableOf(parsed.toJS({ mapAsMap: true, maxAliasCount: MOST_ALIASES }));
  } catch {
    return asSource('has too many values or levels, or an alias that cannot be followed');
  }
}
