// Reads a text in the encoding that its reader has chosen. Its bytes stay as they are.
import { firstLines, PREVIEW_BYTES } from '@/lib/shared/pages/first-lines';
import { decodeText } from '../browser/decode-text';
import { type AnyContent, bytesOf, type Content } from './content';

/** `paste` with `text`, which is all of it or one of its files, in another encoding. */
export async function recode(
  paste: AnyContent,
  text: Content,
  charset: string,
): Promise<AnyContent> {
  const start = await bytesOf((await text.bytes()).slice(0, PREVIEW_BYTES));
  const lines = firstLines(decodeText(start, charset), text.size);
  const recoded: Content = { ...text, ...lines, charset, isRecoded: true, sheets: undefined };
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
