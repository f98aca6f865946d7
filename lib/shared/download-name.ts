/** Path separators, what Windows forbids, and marks that can disguise an extension. */
const UNSAFE_IN_A_NAME = /[\\/:*?<>|\p{Cc}\p{Bidi_Control}]/gu;

/** The name that a paste is saved under: its title, or else its id. */
export function downloadName({ id, title }: { id: string; title: string | null }): string {
  const name = (title ?? '').replace(UNSAFE_IN_A_NAME, '_').trim();
  return /^\.*$/.test(name) ? `${id}.txt` : name;
}
