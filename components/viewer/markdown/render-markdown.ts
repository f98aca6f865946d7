import type { Element, Root } from 'hast';
import rehypeRaw from 'rehype-raw';
import rehypeSanitize, { defaultSchema } from 'rehype-sanitize';
import rehypeSlug from 'rehype-slug';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import remarkRehype from 'remark-rehype';
import { unified } from 'unified';
import { visit } from 'unist-util-visit';

/** More than this would hold up the page while it is laid out, or overflow its stack. */
const MOST_NODES = 30_000;
const DEEPEST = 100;

/** GitHub's rules, less whatever fetches something or takes over a key of the page. */
const SCHEMA = {
  ...defaultSchema,
  tagNames: defaultSchema.tagNames?.filter((name) => name !== 'source' && name !== 'picture'),
  strip: ['script', 'style'],
  attributes: {
    ...defaultSchema.attributes,
    '*': ['align', 'colSpan', 'rowSpan', 'dir', 'id', 'lang', 'open', 'start', 'title'],
    a: [...(defaultSchema.attributes?.a ?? []), 'name'],
    img: ['alt', 'src'],
    input: [...(defaultSchema.attributes?.input ?? []), 'checked'],
  },
};

const processor = unified()
  .use(remarkParse)
  .use(remarkGfm)
  // The sanitiser puts its own prefix on every id.
  .use(remarkRehype, { allowDangerousHtml: true, clobberPrefix: '' })
  .use(rehypeRaw)
  .use(rehypeSlug)
  .use(rehypeSanitize, SCHEMA);

const isRelative = (url: unknown) => typeof url === 'string' && !/^(?:#|\/\/|[a-z]+:)/i.test(url);

/**
 * Loading an image would tell its host who is reading, so it becomes a link to the image. The view
 * shows one whose `data-path` is a file of the same paste.
 */
function unloadImage(image: Element, isInLink: boolean): void {
  const { src, alt } = image.properties;
  const isLinked = !isInLink && /^https?:/i.test(String(src));
  image.tagName = isLinked ? 'a' : 'span';
  image.properties = {
    className: ['image'],
    ...(isLinked && { href: src }),
    ...(isRelative(src) && { dataPath: src, title: alt }),
  };
  image.children = [{ type: 'text', value: alt ? `Image: ${String(alt)}` : 'Image' }];
}

function adjust(parent: Root | Element, depth: number, isInLink: boolean): void {
  if (depth > DEEPEST) throw new Error('It is nested too deeply.');
  for (const node of parent.children) {
    if (node.type !== 'element') continue;
    if (node.tagName === 'img') unloadImage(node, isInLink);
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
    adjust(node, depth + 1, isInLink || tagName === 'a');
  }
}

/** A tree that is safe to draw. It is never turned into a string of HTML. */
export async function renderMarkdown(text: string): Promise<Root> {
  const tree = await processor.run(processor.parse(text));
  adjust(tree, 0, false);
  let nodes = 0;
  visit(tree, (node) => {
    delete node.position;
    if (++nodes > MOST_NODES) throw new Error('It is too long to render.');
  });
  return tree;
}
