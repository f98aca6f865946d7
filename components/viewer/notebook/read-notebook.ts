import { visit } from 'unist-util-visit';
import { findLanguage, PLAIN_TEXT } from '@/lib/shared/languages/languages';
import { formatCount } from '@/lib/shared/units/count';
import { MOST_IMAGES } from '../markdown/render-markdown';
import { type Block, note } from './blocks';
import { codeBlocks } from './excerpt';
import { type Fields, fieldsOf, textOf } from './fields';
import { markdownRenderer, type RenderCell } from './markup';
import { orElse, outputBlocks, promptOf, withStreamsJoined } from './outputs';

/** A weight is about the cost of drawing: the characters of a block's JSON, less its bitmaps. */
const BLOCK_WEIGHT = 1000;
const PART_WEIGHT = 20_000;
const MOST_WEIGHT = 20_000_000;
const MOST_BLOCKS = 5000;

const isCell = (cell: unknown) => /^(?:code|markdown|raw)$/.test(textOf(fieldsOf(cell).cell_type));
const OWN_KEYS = /^(?:cells|metadata|nbformat|nbformat_minor)$/;

function parse(text: string): { cells: unknown[]; metadata: Fields; otherKey?: string } {
  let notebook: Fields;
  try {
    notebook = fieldsOf(JSON.parse(text.replace(/^\ufeff/, '')));
  } catch {
    if (/^<{7} /m.test(text)) throw new Error('This notebook has an unresolved merge conflict.');
    const isCut = !text.trimEnd().endsWith('}');
    throw new Error(`This notebook is not valid JSON${isCut ? ': its end is missing' : ''}.`);
  }
  const { cells, metadata, worksheets } = notebook;
  // Other JSON can start as a notebook does, and must not pass for one with parts of it unseen.
  const otherKey = Object.keys(notebook).find((key) => !OWN_KEYS.test(key));
  if (Array.isArray(cells) && (cells.length === 0 || cells.some(isCell)))
    return { cells, metadata: fieldsOf(metadata), otherKey };
  throw new Error(
    worksheets
      ? 'This notebook is in nbformat 3 or older. Save it again in Jupyter to convert it.'
      : 'It has no list of cells, so it is not a Jupyter notebook.',
  );
}

function kernelLanguage({ language_info: info, kernelspec }: Fields): string {
  const { name, file_extension: extension } = fieldsOf(info);
  const words = [name, fieldsOf(kernelspec).language, extension].map((word) => textOf(word));
  // Jupyter's own default, which Colab leaves unsaid.
  if (words.every((word) => word === ''))
    return fieldsOf(kernelspec).name === 'ir' ? 'r' : 'python';
  return words.map(findLanguage).find(Boolean) ?? PLAIN_TEXT;
}

async function* cellBlocks(
  cell: Fields,
  kernel: string,
  render: RenderCell,
): AsyncGenerator<Block> {
  const source = textOf(cell.source);
  if (cell.cell_type === 'code') {
    const language = findLanguage(/^%%(\w+)/.exec(source)?.[1] ?? '') ?? kernel;
    const prompt = promptOf('In', cell.execution_count);
    yield* codeBlocks(source, language).map((block, at) => (at ? block : { ...block, prompt }));
    for (const output of withStreamsJoined(cell.outputs)) yield* await outputBlocks(output, render);
  } else if (source.trim() !== '') {
    const asText = () => codeBlocks(source, PLAIN_TEXT);
    if (cell.cell_type !== 'markdown') return yield* asText();
    const tree = render(source, fieldsOf(cell.attachments));
    yield* await orElse(
      tree.then((tree) => [{ kind: 'markdown', tree }]),
      asText,
    );
  }
}

/**
 * The notebook in parts, each the JSON of a few blocks. The page parses and draws them one at a
 * time, where taking in one large tree would hold it up. Rejects with a sentence for the reader.
 */
export async function readNotebook(text: string): Promise<string[]> {
  const { cells, metadata, otherKey } = parse(text);
  const kernel = kernelLanguage(metadata);
  const render = markdownRenderer();
  const parts: string[][] = [];
  let [count, weight, partEnd, images] = [0, 0, 0, 0];

  function add(block: Block): void {
    if (weight >= partEnd) {
      parts.push([]);
      partEnd = weight + PART_WEIGHT;
    }
    if ('tree' in block) {
      // The renderer counts them for only one cell.
      visit(block.tree, 'element', (node) => {
        if (node.tagName === 'own-image' && ++images > MOST_IMAGES)
          Object.assign(node, { tagName: 'span', properties: {} });
      });
    }
    const json = JSON.stringify(block);
    parts.at(-1)?.push(json);
    weight += BLOCK_WEIGHT + json.replace(/"src":"data:image\/(?!svg)[^"]*/g, '').length;
    count++;
  }

  if (otherKey !== undefined) {
    const key = JSON.stringify(otherKey.slice(0, 80));
    add(note(`This file has more than a notebook, such as ${key}. Only the source shows that.`));
  }
  reading: for (const [at, cell] of cells.entries()) {
    let startsCell = true;
    for await (const block of cellBlocks(fieldsOf(cell), kernel, render)) {
      if (count >= MOST_BLOCKS || weight >= MOST_WEIGHT) {
        const place = `cell ${formatCount(at + 1)} of ${formatCount(cells.length)}`;
        add(note(`This notebook is too long to show past ${place}. The source has the rest.`));
        break reading;
      }
      add({ ...block, startsCell });
      startsCell = false;
    }
  }
  if (count === 0) add(note('This notebook is empty.'));
  return parts.map((blocks) => `[${blocks.join()}]`);
}
