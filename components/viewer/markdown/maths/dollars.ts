// Which dollar signs mark maths. By itself, the library takes "$5 and $10" for a formula, and lets a
// `$$` that is not closed on a line of its own swallow the rest of the document.
import type { Root } from 'mdast';
import { mathFromMarkdown } from 'mdast-util-math';
import { math } from 'micromark-extension-math';
import type { Construct, State, Tokenizer } from 'micromark-util-types';
import type { Processor } from 'unified';
import { visit } from 'unist-util-visit';

const DOLLAR = 36;
const BACKSLASH = 92;
const BACKTICK = 96;

/** The language of a formula that stands in a paragraph, but is set on a line of its own. */
export const DISPLAYED = 'math-display';

/** Tabs and line endings have negative codes, and null is either end of the text. */
type Code = number | null;
const isBlank = (code: Code) => code === null || code < 0 || code === 32;
const isLineEnding = (code: Code) => code !== null && code < -2;
const isWordy = (code: Code) => !isBlank(code) && /[\w$`]/.test(String.fromCharCode(code ?? 0));

/** `$…$` has no space just inside either sign, and no letter or digit just outside. */
const tokenizeSingle: Tokenizer = function (effects, ok, nok) {
  let last = this.previous;
  const take = (code: Code, type: 'mathTextSequence' | 'mathTextData' | 'lineEnding') => {
    effects.enter(type);
    effects.consume((last = code));
    effects.exit(type);
  };

  const inside: State = (code) => {
    if (code === null || code === BACKTICK || (code === DOLLAR && isBlank(last))) return nok(code);
    if (code === DOLLAR) {
      take(code, 'mathTextSequence');
      effects.exit('mathText');
      return (next) => (isWordy(next) ? nok(next) : ok(next));
    }
    take(code, isLineEnding(code) ? 'lineEnding' : 'mathTextData');
    return code === BACKSLASH ? escaped : inside;
  };
  const escaped: State = (code) => {
    if (code !== DOLLAR && code !== BACKSLASH) return inside(code);
    take(code, 'mathTextData');
    return inside;
  };

  return (code) => {
    if (isWordy(last)) return nok(code);
    effects.enter('mathText');
    take(code, 'mathTextSequence');
    return (first) => (isBlank(first) || first === DOLLAR ? nok(first) : inside(first));
  };
};

/** A block has `$$` alone on its first and last lines. Any other is left to the paragraph. */
function onlyWhenClosed(block: Construct, text: string): Construct {
  const closed = /\$\$[ \t]*\r?\n(?:(?!\$\$)[^])*?^[ \t>]*\$\$[ \t]*$/my;
  return {
    ...block,
    tokenize(effects, ok, nok) {
      closed.lastIndex = this.now().offset;
      return !this.interrupt && closed.test(text)
        ? block.tokenize.call(this, effects, ok, nok)
        : nok;
    },
  };
}

const inLanguage = (language: string) => ({ className: [`language-${language}`] });

function markForms(tree: Root, text: string): void {
  visit(tree, (node, index = 0, parent) => {
    const start = node.position?.start.offset ?? 0;
    if (node.type === 'inlineMath' && text.startsWith('$$', start))
      node.data = { ...node.data, hProperties: inLanguage(DISPLAYED) };

    // GitHub's $`…`$, which Markdown has read as code between two signs.
    if (node.type !== 'inlineCode') return;
    const [before, after] = [parent?.children[index - 1], parent?.children[index + 1]];
    if (before?.type !== 'text' || after?.type !== 'text') return;
    if (!before.value.endsWith('$') || !after.value.startsWith('$') || text[start - 2] === '\\')
      return;
    before.value = before.value.slice(0, -1);
    after.value = after.value.slice(1);
    node.data = { hProperties: inLanguage('math') };
  });
}

/** Leaves each formula of `text` as code in the language `math`, as a fence does. */
export function remarkDollars(this: Processor, text: string) {
  const doubles = math({ singleDollarTextMath: false });
  const single: Construct = { tokenize: tokenizeSingle, previous: (code) => !isWordy(code) };
  const data = this.data();
  (data.micromarkExtensions ??= []).push(
    { text: doubles.text },
    { text: { [DOLLAR]: single } },
    { flow: { [DOLLAR]: onlyWhenClosed(doubles.flow?.[DOLLAR] as Construct, text) } },
  );
  (data.fromMarkdownExtensions ??= []).push(mathFromMarkdown());
  return (tree: Root) => markForms(tree, text);
}
