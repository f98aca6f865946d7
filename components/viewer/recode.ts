// Reads a text in the encoding that its reader has chosen. Its bytes stay as they are.
import { firstLines, PREVIEW_BYTES } from '@/lib/shared/pages/first-lines';
import { decodeText } from '../browser/decode-text';
import { type AnyContent, bytesOf, type Content, type Sheets } from './content';
import type { SourceSheet } from './text/sheet';
import type { SheetQuestion } from './text/sheet.worker';
import { makeInWorker } from './use-text';
import { askOnce } from './workers/ask-once';
import { startWorker } from './workers/start';

/** A text that has sheets is never left without, since its reader would lose their place. */
async function sheetsIn(charset: string, text: Content): Promise<Sheets | undefined> {
  // Whatever follows a live one replaces them.
  if (!text.sheets || text.isLive) return text.sheets;
  const question = { bytes: await text.bytes(), charset };
  const source = await askOnce<SheetQuestion, SourceSheet>(() => startWorker('sheet'), question);
  return {
    source,
    terminal: text.sheets.terminal && (await makeInWorker(source.text, 'terminal')),
  };
}

/** `paste` with `text`, which is all of it or one of its files, in another encoding. */
export async function recode(
  paste: AnyContent,
  text: Content,
  charset: string,
): Promise<AnyContent> {
  const start = await bytesOf((await text.bytes()).slice(0, PREVIEW_BYTES));
  const lines = firstLines(decodeText(start, charset), text.size);
  const sheets = await sheetsIn(charset, text);
  const recoded: Content = { ...text, ...lines, charset, isRecoded: true, sheets };
  if (paste.kind !== 'files') return recoded;

  const isIt = ({ name }: { name?: string }) => name === text.name;
  return {
    ...paste,
    first: isIt(paste.first) ? recoded : paste.first,
    files: paste.files.map((file) => (isIt(file) ? { ...file, open: () => recoded } : file)),
    unpack: async () =>
      (await paste.unpack()).map((file) => (isIt(file) ? { ...file, charset } : file)),
  };
}
