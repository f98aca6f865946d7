import { downloadName } from '@/lib/shared/paste/download-name';
import type { Opened } from './content';

/** Some browsers read a saved blob only after asking where to put it. */
const BLOB_LIFE_MS = 5 * 60_000;

/** Downloads a paste that no link gives, or that is still growing. */
export async function saveFromMemory(
  id: string,
  content: Opened,
  extension?: string,
): Promise<void> {
  const href = URL.createObjectURL(await content.bytes());
  const download = downloadName({ ...content, id, syntax: content.language, extension });
  Object.assign(document.createElement('a'), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), BLOB_LIFE_MS);
}
