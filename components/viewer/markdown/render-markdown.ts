import type { Element, Nodes, Root } from 'hast';
import rehypeRaw from 'rehype-raw';
import rehypeSanitize, { defaultSchema } from 'rehype-sanitize';
import rehypeSlug from 'rehype-slug';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import remarkRehype from 'remark-rehype';
import { unified } from 'unified';
import { setDirections } from './direction';
import { addExtras } from './extras';
import { drawFrontMatter, splitFrontMatter } from './front-matter';
import { remarkDollars } from './maths/dollars';
import { element } from './nodes';

/** More than this would hold up the page while it is laid out, or overflow its stack. */
const MOST_NODES = 30_000;
const DEEPEST = 100;
/** Each that is loaded counts towards its reader's limit on reads. */
export const MOST_IMAGES = 100;

/** GitHub's rules, less whatever fetches something or takes over a key of the page. */
const SCHEMA = {
  ...defaultSchema,
  tagNames: defaultSchema.tagNames?.filter((name) => name !== 'source' && name !== 'picture'),
  strip: ['script', 'style'],
  attributes: {
    ...defaultSchema.attributes,
    '*': ['align', 'colSpan', 'rowSpan', 'dir', 'id', 'lang', 'open', 'start', 'title'],
    a: [...(defaultSchema.attributes?.a ?? []), 'name'],
    img: ['alt', 'src', 'width', 'height'],
    input: [...(defaultSchema.attributes?.input ?? []), 'checked'],
  },
};

const processorFor = (text: string) =>
  unified()
    .use(remarkParse)
    .use(remarkGfm)
    .use(remarkDollars, text)
    // The sanitiser puts its own prefix on every id.
    .use(remarkRehype, { allowDangerousHtml: true, clobberPrefix: '' })
    .use(rehypeRaw)
    .use(rehypeSlug)
    .use(rehypeSanitize, SCHEMA);

const isRelative = (url: unknown) => typeof url === 'string' && !/^(?:#|\/\/|[a-z]+:)/i.test(url);

/**
 * Loading an image would tell its host who is reading, so it is given a link to show in its place.
 * The view loads only those that are this site's own.
 */
function unloadImage(image: Element, isInLink: boolean, mayLoad: boolean): void {
  const { src, alt, width, height } = image.properties;
  const isAbsolute = /^https?:/i.test(String(src));
  const isLinked = isAbsolute && !isInLink;
  const standIn = element(
    isLinked ? 'a' : 'span',
    { className: ['image'], ...(isLinked && { href: src }) },
    alt ? `Image: ${String(alt)}` : 'Image',
  );
  const isKept = mayLoad && (isAbsolute || isRelative(src));
  Object.assign(
    image,
    isKept
      ? element('own-image', { src, alt, width, height }, standIn)
      : element('span', {}, standIn),
  );
}

function adjust(parent: Root | Element, isInLink: boolean, seen: { images: number }): void {
  for (const node of parent.children) {
    if (node.type !== 'element') continue;
    if (node.tagName === 'img') unloadImage(node, isInLink, ++seen.images <= MOST_IMAGES);
    const { tagName, properties } = node;
    if (tagName === 'a') {
      // A relative link means a file beside this one, and unless the paste has it could only mislead.
      if (isRelative(properties.href)) properties.dataPath = properties.href;
      if (!/^(?:#|[a-z]+:)/i.test(String(properties.href))) delete properties.href;
      properties.rel = ['nofollow', 'noreferrer', 'ugc'];
    }
    if (tagName === 'input') properties.ariaLabel = properties.checked ? 'Done' : 'Not done';
    // These may scroll sideways, which a keyboard can do only to what it can focus.
    if (tagName === 'pre' || tagName === 'table') properties.tabIndex = 0;
    adjust(node, isInLink || tagName === 'a', seen);
  }
}

function checkSize(tree: Root): void {
  let nodes = 0;
  (function check(node: Nodes, depth: number) {
    if (depth > DEEPEST) throw new Error('It is nested too deeply.');
    if (++nodes > MOST_NODES) throw new Error('It is too long to render.');
    delete node.position;
    if ('children' in node) for (const child of node.children) check(child, depth + 1);
  })(tree, 0);
}

const htmlProcessor = unified().use(rehypeRaw).use(rehypeSanitize, SCHEMA);

/** As `renderMarkdown`, for HTML in which nothing is to be read as Markdown, maths or emoji. */
export function renderHtml(value: string): Root {
  const tree = htmlProcessor.runSync({ type: 'root', children: [{ type: 'raw', value }] });
  checkSize(tree);
  adjust(tree, false, { images: 0 });
  return tree;
}

/** A tree that is safe for `Markdown` to draw. It is never turned into a string of HTML. */
export async function renderMarkdown(text: string, { frontMatter = true } = {}): Promise<Root> {
  const unmarked = text.replace(/^\ufeff/, '');
  const { yaml, body } = frontMatter ? splitFrontMatter(unmarked) : { body: unmarked };
  const processor = processorFor(body);
  const tree = await processor.run(processor.parse(body));
  checkSize(tree);
  await addExtras(tree);
  if (yaml) tree.children.unshift(await drawFrontMatter(yaml));
  adjust(tree, false, { images: 0 });
  setDirections(tree);
  return tree;
}
