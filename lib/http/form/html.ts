/** Markup that we wrote. Any other string put into a template is escaped. */
export class Markup {
  constructor(readonly source: string) {}
}

type Value = Markup | Markup[] | string | false;

function render(value: Value): string {
  if (value === false) return '';
  if (Array.isArray(value)) return value.map(render).join('');
  if (value instanceof Markup) return value.source;
  return value.replace(/[&<>"']/g, (found) => `&#${found.charCodeAt(0)};`);
}

/** Not named `html`, which Prettier would reformat, and space matters inside a textarea. */
export function markup(parts: TemplateStringsArray, ...values: Value[]): Markup {
  return new Markup(String.raw({ raw: parts }, ...values.map(render)));
}
