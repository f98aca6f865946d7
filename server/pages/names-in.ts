/** Tags and classes, spelt as in a selector: `div`, `.row`. */
export type Names = ReadonlySet<string>;

const ESCAPES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', '#x27': "'" };

const unescaped = (value: string) =>
  value.replace(/&(#?\w+);/g, (escape, name: string) => ESCAPES[name] ?? escape);

/** For HTML as React writes it, where no text holds a bare `<` or `"`. */
export function namesIn(html: string): Names {
  const tags = Array.from(html.matchAll(/<([a-z]\w*)/g), ([, tag = '']) => tag);
  const lists = new Set(Array.from(html.matchAll(/ class="([^"]*)"/g), ([, list = '']) => list));
  const classes = [...lists].flatMap((list) => unescaped(list).split(' '));
  return new Set([...tags, ...classes.map((name) => `.${name}`)]);
}
