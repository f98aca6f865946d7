import type { Element, Root } from 'hast';

const BLOCK = /^(?:p|h[1-6]|li|dt|dd|blockquote|alert|table|th|td|details|summary)$/;

/**
 * Gives each block of prose the direction of its own first letter. A browser looks for that letter
 * only outside the blocks that have a `dir`, so a block that leads another is left without one.
 */
export function setDirections(parent: Root | Element, leads = false, isSet = false): void {
  for (const node of parent.children) {
    if (node.type === 'text' && node.value.trim()) leads = false;
    if (node.type !== 'element') continue;
    const { tagName, properties } = node;
    if (tagName === 'pre' || tagName === 'code') properties.dir = 'ltr';
    else if (!isSet && !leads && BLOCK.test(tagName)) properties.dir ??= 'auto';
    const { dir } = properties;
    // What an author has set holds for everything inside it.
    setDirections(node, leads || dir === 'auto', dir ? dir !== 'auto' : isSet);
    if (dir !== 'ltr') leads = false;
  }
}
