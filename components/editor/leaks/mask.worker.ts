import type { Category } from '@/lib/shared/redaction/levels';
import { applyEdits, Masker } from '@/lib/shared/redaction/masker';
import { formatSize } from '@/lib/shared/units/size';
import { answerWith } from '../../browser/answer';
import { type ChangedLine, changedLines } from './changed-lines';
import type { LeakQuestion, NamedText, Redacted } from './check-for-leaks';
import { MAX_READ_BYTES, readUpload } from './in-worker';

export interface MaskQuestion {
  work: LeakQuestion;
  categories: readonly Category[];
}

export interface Preview<Body = string> {
  counts: Partial<Record<Category, number>>;
  lines: ChangedLine[];
  /** How many lines change, of which `lines` are a sample. */
  lineCount: number;
  redacted: Redacted<Body>;
}

function edit<Text extends Pick<NamedText, 'text'>>(
  texts: Text[],
  categories: readonly Category[],
) {
  const masker = new Masker(categories);
  for (const { text } of texts) masker.reserve(text);
  const edited = texts.map((each) => ({ ...each, edits: masker.editsOf(each.text) }));
  const counts: Preview['counts'] = {};
  for (const { edits } of edited)
    for (const { category } of edits) counts[category] = (counts[category] ?? 0) + 1;
  return { edited, counts, ...changedLines(edited) };
}

async function previewUpload(file: File, categories: readonly Category[]): Promise<Preview> {
  if (file.size > MAX_READ_BYTES)
    throw new Error(`A file over ${formatSize(MAX_READ_BYTES)} needs pastewell --redact.`);
  const upload = await readUpload(file);
  if (!upload) throw new Error('This file is not text.');
  const { counts, lines, lineCount } = edit([upload], categories);
  return { counts, lines, lineCount, redacted: await upload.masked(categories) };
}

answerWith(({ work, categories }: MaskQuestion): Preview | Promise<Preview> => {
  if (work instanceof File) return previewUpload(work, categories);
  if (typeof work === 'string') {
    const { edited, ...preview } = edit([{ text: work }], categories);
    return { ...preview, redacted: applyEdits(work, edited[0]?.edits ?? []) };
  }
  const { edited, ...preview } = edit(work, categories);
  const redacted = edited
    .filter(({ edits }) => edits.length > 0)
    .map(({ name, text, edits }) => ({ name, text: applyEdits(text, edits) }));
  return { ...preview, redacted };
});
