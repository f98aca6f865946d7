import type { Element, ElementContent, Properties } from 'hast';

export function element(
  tagName: string,
  properties: Properties,
  ...children: (ElementContent | string)[]
): Element {
  return {
    type: 'element',
    tagName,
    properties,
    children: children.map((value) =>
      typeof value === 'string' ? { type: 'text', value } : value,
    ),
  };
}

export function textOf(node: ElementContent): string {
  if (node.type === 'element') return node.children.map(textOf).join('');
  return node.type === 'text' ? node.value : '';
}

/** What a code element's class says that it is written in. */
export function languageOf(node: ElementContent | undefined): string | undefined {
  if (node?.type !== 'element' || node.tagName !== 'code') return undefined;
  return /^language-([^,]+)/.exec(String(node.properties.className))?.[1]?.toLowerCase();
}

/** Stands in for a part of the document that could not be made. */
export function unrendered(source: string, why: string, isBlock = true): Element {
  const code = element('code', {}, source);
  const properties = { className: ['unrendered'] };
  if (!isBlock) return element('span', properties, code, ' ', element('small', {}, why));
  return element('div', properties, element('pre', {}, code), element('small', {}, why));
}
