// Many programs write notebooks, and not all keep to the schema. A field of the wrong type counts as
// missing, so that one odd cell does not cost the reader the others.

export type Fields = Partial<Record<string, unknown>>;

export const fieldsOf = (value: unknown): Fields =>
  typeof value === 'object' && value !== null ? (value as Fields) : {};

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** A text is a string, or a list of its lines. */
export const textOf = (value: unknown, separator = ''): string =>
  [value]
    .flat()
    .filter((line) => typeof line === 'string')
    .join(separator);

const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp', 'image/svg+xml'];

/** A browser draws an SVG on the page's own thread. */
const LONGEST_SVG = 2_000_000;

/** A data URL and never a blob's, which would give an SVG this site's origin. */
export function imageIn(bundle: Fields): { type: string; src: string } | undefined {
  const type = IMAGE_TYPES.find((type) => textOf(bundle[type]).trim() !== '');
  if (!type) return undefined;
  const data = textOf(bundle[type]).trim();
  if (type === 'image/svg+xml' && data.length > LONGEST_SVG) return undefined;
  const src = data.startsWith('<')
    ? `data:${type},${encodeURIComponent(data.toWellFormed())}`
    : `data:${type};base64,${data.replace(/\s/g, '')}`;
  return { type, src };
}
