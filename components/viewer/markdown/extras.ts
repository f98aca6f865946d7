// What GitHub adds to Markdown. It is applied after the sanitiser, so no author can write these
// elements by hand.
import { nameToEmoji } from 'gemoji';
import type { Element, Root } from 'hast';
import { SKIP, visit } from 'unist-util-visit';
import { DISPLAYED } from './maths/dollars';
import { element, languageOf, textOf } from './nodes';

const ALERT = /^\[!(note|tip|important|warning|caution)\][ \t]*(?:\r?\n|$)/i;

/** Null unless the quote's first line is a marker such as `[!NOTE]`, and nothing else. */
function alertOf({ children }: Element): Element | null {
  const paragraph = children.find((child) => child.type === 'element');
  const [first, next] = paragraph?.tagName === 'p' ? paragraph.children : [];
  if (!paragraph || first?.type !== 'text') return null;
  const [marker, kind] = ALERT.exec(first.value) ?? [];
  if (!marker || !kind) return null;
  const isBreakNext = !marker.endsWith('\n') && next?.type === 'element' && next.tagName === 'br';
  if (next && !marker.endsWith('\n') && !isBreakNext) return null;

  first.value = first.value.slice(marker.length);
  if (!first.value) paragraph.children.splice(0, isBreakNext ? 2 : 1);
  const body = children.filter((child) => child !== paragraph || paragraph.children.length > 0);
  return element('alert', { kind: kind.toLowerCase() }, ...body);
}

const withEmoji = (text: string) =>
  text.replace(/:([\w+-]+):/g, (code, name: string) =>
    Object.hasOwn(nameToEmoji, name) ? (nameToEmoji[name] ?? code) : code,
  );

export async function addExtras(tree: Root): Promise<void> {
  const formulas: [Element, 'inline' | 'displayed' | 'block'][] = [];
  visit(tree, (node) => {
    if (node.type === 'text') node.value = withEmoji(node.value);
    if (node.type !== 'element') return;
    if (node.tagName === 'blockquote') Object.assign(node, alertOf(node));
    if (node.tagName !== 'pre' && node.tagName !== 'code') return;

    const isBlock = node.tagName === 'pre';
    const language = languageOf(isBlock ? node.children[0] : node);
    if (language === 'math') formulas.push([node, isBlock ? 'block' : 'inline']);
    if (language === DISPLAYED) formulas.push([node, 'displayed']);
    if (language === 'mermaid' && isBlock)
      Object.assign(node, element('diagram', { source: textOf(node) }));
    return SKIP;
  });

  if (formulas.length === 0) return;
  const typeset = (await import('./maths/typeset')).typesetter();
  for (const [node, form] of formulas) Object.assign(node, typeset(textOf(node), form));
}
