// Jupyter's Markdown and HTML, through the same renderer and sanitiser as a Markdown paste.
import type { Element, Root } from 'hast';
import { visit } from 'unist-util-visit';
import { element, textOf } from '../markdown/nodes';
import { renderHtml, renderMarkdown } from '../markdown/render-markdown';
import { type Fields, fieldsOf, imageIn } from './fields';

/** In characters, without its images. */
const LONGEST = 200_000;
const LONGEST_MACROS = 8000;
/** Each use of an attachment copies it, so a short cell could otherwise fill the memory. */
const MOST_USES = 5;

/** Matched first by the patterns below, so that they leave it alone. */
const CODE = /^ *(`{3,}|~{3,})[^]*?^ *\1|`[^`\n]+`/.source;

const DOLLARS = /\\\$|\$\$(?<displayed>[^]+?)\$\$|\$(?<inline>[^$\n]+)\$/.source;
const ENVIRONMENT = /(?<bare>\\begin\{(?<name>\w+\*?)\}[^]*?\\end\{\k<name>\})/.source;
const MATHS = new RegExp(`${CODE}|${DOLLARS}|${ENVIRONMENT}`, 'gm');

/** Jupyter also takes `$ x $` and a bare LaTeX environment for maths. */
function withMathsMarked(text: string, onFormula: (tex: string) => void): string {
  return text.replace(MATHS, (whole, ...rest) => {
    const { displayed, inline, bare } = rest.at(-1) as Partial<Record<string, string>>;
    onFormula(displayed ?? inline ?? '');
    if (bare) return `$$${bare.replace(/\n\s*\n/g, '\n')}$$`;
    const isSpaced = inline?.trim() && inline !== inline.trim() && /^ .* $|[\\^_=]/.test(inline);
    return isSpaced ? `$${inline?.trim()}$` : whole;
  });
}

const ATTACHMENT = /attachment:[^\n]{1,300}?(?=[)"'>]| ["']|$)/.source;
const DATA_URL = /data:image\/(?:png|jpe?g|gif|webp|svg\+xml);base64,\s*[\w+/=]+/.source;
const OWN_IMAGE = new RegExp(`${CODE}|(?<=\\]\\(|\\]: |src=["'])(${ATTACHMENT}|${DATA_URL})`, 'gm');

function attached(name: string, attachments: Fields): string | undefined {
  const found = Object.keys(attachments).find(
    (key) => key === name || encodeURI(key.toWellFormed()) === name,
  );
  return found && imageIn(fieldsOf(attachments[found]))?.src;
}

/** Jupyter's links to a heading keep its capitals and punctuation. */
function addAnchor(heading: Element): void {
  const id = `user-content-${textOf(heading).replaceAll(' ', '-')}`;
  if (id !== heading.properties.id) heading.children.unshift(element('span', { id }));
}

/**
 * The sanitiser drops the addresses of a notebook's own images. They pass it as relative paths, which
 * also keeps their megabytes from the parser, and are put back afterwards.
 */
async function withImages(
  source: string,
  attachments: Fields,
  render: (text: string) => Promise<Root> | Root,
): Promise<Root> {
  const images = new Map<unknown, string>();
  const uses = new Map<string, number>();
  const text = source.replace(OWN_IMAGE, (whole, _fence, url?: string) => {
    if (!url) return whole;
    const isAttached = url.startsWith('attachment:');
    uses.set(url, (uses.get(url) ?? 0) + Number(isAttached));
    if ((uses.get(url) ?? 0) > MOST_USES) return whole;
    const src = isAttached ? attached(url.slice('attachment:'.length), attachments) : url;
    if (!src) return whole;
    const path = `notebook-image-${images.size}`;
    images.set(path, src);
    return path;
  });
  if (text.length > LONGEST) throw new Error('It is too long to render.');
  const tree = await render(text);
  visit(tree, 'element', (node) => {
    const src = node.tagName === 'own-image' && images.get(node.properties.src);
    const alt = node.properties.alt || 'Image';
    if (src) Object.assign(node, element('img', { ...node.properties, src, alt }));
    // The corner of a data frame heads nothing.
    if (node.tagName === 'th' && node.children.length === 0) node.tagName = 'td';
    if (/^h\d$/.test(node.tagName)) addAnchor(node);
  });
  return tree;
}

export const htmlTree = (html: string) => withImages(html, {}, renderHtml);

export type RenderCell = (source: string, attachments?: Fields) => Promise<Root>;

/** For one notebook's cells, in order. A LaTeX macro that one of them defines lasts to the end. */
export function markdownRenderer(): RenderCell {
  let macros = '';
  return (source, attachments = {}) =>
    withImages(source, attachments, async (text) => {
      const earlier = macros;
      const marked = withMathsMarked(text, (tex) => {
        const defines = /^\s*\\(?:(?:re)?newcommand|def)\b/.test(tex);
        if (defines && macros.length + tex.length < LONGEST_MACROS) macros += `${tex}\n`;
      });
      const preamble = earlier && marked.includes('$') ? `~~~math\n${earlier}~~~\n` : '';
      const tree = await renderMarkdown(preamble + marked, { frontMatter: false });
      if (preamble) tree.children.shift();
      return tree;
    });
}
