import type { Element } from 'hast';
import katex, { type KatexOptions } from 'katex';
import rehypeRaw from 'rehype-raw';
import { unified } from 'unified';
import { visit } from 'unist-util-visit';
import { formatCount } from '@/lib/shared/units/count';
import { element, unrendered } from '../nodes';

const LONGEST = 10_000;
const MOST_EXPANSIONS = 1000;
const LARGEST_EM = 20;
/** KaTeX counts expansions and not what they make, which can double with each one. */
const LONGEST_MACRO = 200;
const MOST_STEPS = 50_000;
/** For all the formulas of a document. */
const MOST_NODES = 100_000;
const TIME_LIMIT_MS = 10_000;
/** React lays a tree out by recursion. */
const DEEPEST = 300;

const TOO_COMPLEX = 'It is too complex.';

const html = unified().use(rehypeRaw);

function depthOf({ children }: Element): number {
  const depths = children.map((child) => (child.type === 'element' ? depthOf(child) : 0));
  return 1 + depths.reduce((most, depth) => Math.max(most, depth), 0);
}

/** The result typesets one document's formulas, in order. A macro lasts from one to the next. */
export function typesetter() {
  const deadline = performance.now() + TIME_LIMIT_MS;
  let [nodes, steps] = [0, 0];

  // Authors define names such as \R, not knowing that KaTeX has them and would refuse.
  const defined: KatexOptions['macros'] = {
    '\\newcommand': '\\providecommand{#1}{}\\renewcommand{#1}',
  };
  // KaTeX looks here for every token that it reads.
  const macros = new Proxy(defined, {
    get(target, name) {
      if (++steps > MOST_STEPS) throw new Error(TOO_COMPLEX);
      return Reflect.get(target, name);
    },
    set(target, name, macro: { tokens?: unknown[] }) {
      if ((macro.tokens?.length ?? 0) > LONGEST_MACRO) throw new Error('Its macro is too long.');
      return Reflect.set(target, name, macro);
    },
  });

  function typeset(tex: string, displayMode: boolean): Element {
    if (tex.length > LONGEST)
      throw new Error(`It is longer than ${formatCount(LONGEST)} characters.`);
    if (nodes > MOST_NODES || performance.now() > deadline)
      throw new Error('The document has too much maths.');
    steps = 0;
    const value = katex.renderToString(tex, {
      displayMode,
      macros,
      globalGroup: true,
      maxExpand: MOST_EXPANSIONS,
      maxSize: LARGEST_EM,
      strict: 'ignore',
      // No links, images, classes or styles of the author's own.
      trust: () => {
        throw new Error('Links, images and HTML are not allowed in one.');
      },
    });
    const [tree] = html.runSync({ type: 'root', children: [{ type: 'raw', value }] }).children;
    if (tree?.type !== 'element' || depthOf(tree) > DEEPEST) throw new Error(TOO_COMPLEX);
    visit(tree, (node) => void (nodes++, delete node.position));
    if (nodes > MOST_NODES) throw new Error('The document has too much maths.');
    // As a string it leaves the worker quickly, and the page unpacks one formula at a time.
    return element('formula', { tree: JSON.stringify(tree), isDisplayed: displayMode });
  }

  return (tex: string, form: 'inline' | 'displayed' | 'block'): Element => {
    try {
      return typeset(tex, form !== 'inline');
    } catch (error) {
      const why = `This formula could not be typeset. ${reasonOf(error)}`;
      return unrendered(tex.trim(), why, form === 'block');
    }
  };
}

function reasonOf(error: unknown): string {
  if (error instanceof katex.ParseError)
    return error.rawMessage.startsWith('Too many expansions')
      ? TOO_COMPLEX
      : `${error.rawMessage}.`;
  return error instanceof Error && error.name === 'Error' ? error.message : TOO_COMPLEX;
}
