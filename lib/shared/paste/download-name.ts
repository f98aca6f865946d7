/** Path separators, what Windows forbids, and marks that can disguise an extension. */
const UNSAFE_IN_A_NAME = /[\\/:*?<>|\p{Cc}\p{Bidi_Control}]/gu;

interface Named {
  id: string;
  title: string | null;
  charset?: string | null;
  imageType?: string | null;
}

/** The name that a paste is saved under: its title, or else its id. */
export function downloadName({ id, title, charset, imageType }: Named): string {
  const name = (title ?? '').replace(UNSAFE_IN_A_NAME, '_').trim();
  const extension = imageType?.replace('image/', '') ?? (charset === null ? 'bin' : 'txt');
  return /^\.*$/.test(name) ? `${id}.${extension}` : name;
}
