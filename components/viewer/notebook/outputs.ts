// An output offers the same thing in several forms. The best that needs no script is shown.
import { isNotLoaded } from '../../browser/not-loaded';
import { textOf as wordsOf } from '../markdown/nodes';
import { formatJson } from '../text/format-json';
import { type Block, type Content, note } from './blocks';
import { codeBlocks, printedBlocks } from './excerpt';
import { type Fields, fieldsOf, imageIn, listOf, textOf } from './fields';
import { htmlTree, type RenderCell } from './markup';

const NEEDS_SCRIPT = /<(?:script|iframe|object|embed|canvas|svg|input|video|audio)\b/i;
/** Colab adds buttons and scripts to pandas' table, which is whole without them. */
const DATA_FRAME = /<table[^>]{0,200}class="dataframe/;
const INTERACTIVE_TYPE = /javascript|^application\/vnd\.(?!google\.colab|databricks)/;
/** What Python prints for an object that has no words of its own. */
const ONLY_A_TYPE = /^<[\w.]+(?: object)?(?: at 0x\w+)?>$/;

const NOT_RUN = 'Interactive content is not shown. Open the notebook in Jupyter to see it.';

async function htmlBlocks(html: string): Promise<Content[]> {
  const tree = await htmlTree(html);
  const hasWords = tree.children.some((node) => node.type !== 'doctype' && wordsOf(node).trim());
  return hasWords || html.includes('<img') ? [{ kind: 'html', tree }] : [];
}

async function bundleBlocks(output: Fields, render: RenderCell): Promise<Content[]> {
  const data = fieldsOf(output.data);
  const [html = '', markdown, latex, printed = ''] = ['html', 'markdown', 'latex', 'plain'].map(
    (type) => textOf(data[`text/${type}`]),
  );
  const plain = ONLY_A_TYPE.test(printed.trim()) ? '' : printed;
  const isStatic = !NEEDS_SCRIPT.test(html) || DATA_FRAME.test(html);
  const image = imageIn(data);

  // HTML would lose its colours with its styles, and the text beside it keeps them.
  if (html && isStatic && !plain.includes('\x1b[')) return htmlBlocks(html);
  const typeset = markdown || (latex && (/\$|\\begin/.test(latex) ? latex : `$$${latex}$$`));
  if (typeset) return [{ kind: 'markdown', tree: await render(typeset) }];
  if (image) {
    const { width } = fieldsOf(fieldsOf(output.metadata)[image.type]);
    const alt = plain.slice(0, 200) || 'Image output';
    return [{ kind: 'image', src: image.src, alt, width: Number(width) || undefined }];
  }
  if (data['image/svg+xml']) return [note('This SVG is too large to show.')];
  if (data['application/json'] !== undefined && !plain) {
    return codeBlocks(formatJson(JSON.stringify(data['application/json'])), 'json');
  }

  const types = Object.keys(data);
  if (!isStatic || types.some((type) => INTERACTIVE_TYPE.test(type))) {
    const words = plain || !html ? printedBlocks(plain) : await htmlBlocks(html).catch(() => []);
    return [...words, note(NOT_RUN)];
  }
  if (printed || types.every((type) => type === 'text/plain')) return printedBlocks(printed);
  return [note(`Output of type ${types[0]?.slice(0, 80)} is not shown.`)];
}

/** What cannot be rendered is shown as text, with the reason. */
export async function orElse(rendered: Promise<Content[]>, asText: () => Content[]) {
  try {
    return await rendered;
  } catch (error) {
    // The reader can then try the whole notebook again.
    if (isNotLoaded(error as Error)) throw error;
    return [note(`Shown as text. ${(error as Error).message}`), ...asText()];
  }
}

export function promptOf(word: string, count: unknown): string {
  return `${word} [${Number.isSafeInteger(count) ? count : ' '}]`;
}

export async function outputBlocks(output: Fields, render: RenderCell): Promise<Block[]> {
  if (output.output_type === 'stream') {
    return printedBlocks(textOf(output.text), output.name === 'stderr' ? 'stderr' : undefined);
  }
  if (output.output_type === 'error') {
    const summary = textOf([output.ename, output.evalue], ': ');
    return printedBlocks(textOf(output.traceback, '\n') || summary, 'error');
  }
  const blocks = await orElse(bundleBlocks(output, render), () =>
    printedBlocks(textOf(fieldsOf(output.data)['text/plain'])),
  );
  if (output.output_type !== 'execute_result') return blocks;
  const prompt = promptOf('Out', output.execution_count);
  return blocks.map((block, at) => (at === 0 ? { ...block, prompt } : block));
}

/** A progress bar is saved as many outputs, each of which redraws the one before. */
export function withStreamsJoined(outputs: unknown): Fields[] {
  const joined: Fields[] = [];
  for (const output of listOf(outputs).map(fieldsOf)) {
    const last = joined.at(-1);
    const isStream = output.output_type === 'stream';
    if (isStream && last?.output_type === 'stream' && last.name === output.name) {
      last.text += textOf(output.text);
    } else joined.push(isStream ? { ...output, text: textOf(output.text) } : output);
  }
  return joined;
}
