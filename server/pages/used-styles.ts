// Cuts a style sheet down to the rules that a page's HTML can use. The sheet is parsed once, so a
// page costs only a look-up for each selector.
import postcss, { type ChildNode, type Container } from 'postcss';
import selectorParser from 'postcss-selector-parser';
import type { Names } from './names-in';

export type UsedStyles = (names: Names) => string;

const GROUPS = new Set(['layer', 'media', 'supports', 'container']);

/** What each selector of a list needs. A name inside `:not()` or `:is()` may be absent, so is left out. */
function needsOf(selectors: string): string[][] {
  return selectorParser()
    .astSync(selectors)
    .nodes.map(({ nodes }) =>
      nodes.flatMap(({ type, value }) => {
        if (type === 'class') return `.${value}`;
        return type === 'tag' ? value : [];
      }),
    );
}

function ofChildren({ nodes = [] }: Container<ChildNode>): UsedStyles {
  const children = nodes.map(ofNode);
  return (names) => children.map((child) => child(names)).join('');
}

function ofNode(node: ChildNode): UsedStyles {
  if (node.type === 'atrule' && node.nodes && GROUPS.has(node.name)) {
    const [opening, inside] = [`@${node.name} ${node.params}{`, ofChildren(node)];
    return (names) => {
      const rules = inside(names);
      // Even an empty layer takes its place in the order of layers.
      return rules || node.name === 'layer' ? `${opening}${rules}}` : '';
    };
  }
  const text = node.type === 'atrule' && !node.nodes ? `${node};` : `${node}`;
  // An address is relative to its sheet, and the file could not come in time for a first paint.
  if (node.type === 'comment' || text.includes('url(')) return () => '';
  if (node.type !== 'rule') return () => text;
  const selectors = needsOf(node.selector);
  return (names) => (selectors.some((needs) => needs.every((name) => names.has(name))) ? text : '');
}

export function usedStylesOf(sheet: string): UsedStyles {
  return ofChildren(postcss.parse(sheet));
}
