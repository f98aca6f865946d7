// Several files as the body of one request.
import { buf as crc32 } from 'crc-32';
import { PastewellError } from '@/lib/shared/errors';
import { namesProblem } from '@/lib/shared/files/names';
import { zipFiles } from '@/lib/shared/files/zip';
import { type EditedFile, toPasteFiles } from '../files/written';

function checked(edited: EditedFile[]) {
  const files = toPasteFiles(edited);
  const problem = namesProblem(files.map(({ name }) => name));
  if (problem) throw new PastewellError('invalid_request', problem.detail);
  return files;
}

/** Off the page's own thread. */
function toBase64(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(',')[1] ?? '');
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([bytes]));
  });
}

export async function filesAsJson(edited: EditedFile[]): Promise<Blob> {
  const files = await Promise.all(
    checked(edited).map(async ({ name, syntax, charset, bytes }) => {
      return { name, syntax, charset, contentBase64: await toBase64(bytes) };
    }),
  );
  return new Blob([JSON.stringify({ files })], { type: 'application/json' });
}

/** What goes inside an envelope, where the server sees neither the names nor their number. */
export function filesToSeal(edited: EditedFile[]) {
  const { zip } = zipFiles(checked(edited), (bytes) => crc32(bytes));
  return { bytes: zip, syntax: null, charset: 'utf-8', files: true as const };
}
