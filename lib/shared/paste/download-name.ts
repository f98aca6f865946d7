import { extensionOf, languageOfFileName } from '../languages/languages';

/** Path separators, what Windows forbids, and marks that can disguise an extension. */
const UNSAFE_IN_A_NAME = /[\\/:*?<>|\p{Cc}\p{Bidi_Control}]/gu;
/** The end of `notes.txt` or `dump.7z`, but not of `Release 1.2`. */
const EXTENSION = /\.\d?[a-z][a-z\d]{0,11}$/i;

interface Named {
  id: string;
  title: string | null;
  fileName?: string | null;
  syntax?: string | null;
  charset?: string | null;
  imageType?: string | null;
  isZip?: boolean;
  /** In place of the one that its language has. */
  extension?: string;
}

function safe(name: string | null | undefined): string | null {
  const cleaned = (name ?? '').replace(UNSAFE_IN_A_NAME, '_').trim();
  return /^\.*$/.test(cleaned) ? null : cleaned;
}

/** The name that a paste is saved under: that of its file, or else its title or id with an extension. */
export function downloadName(named: Named): string {
  const { id, title, fileName, syntax, charset, imageType, isZip } = named;
  const [ownName, name] = [safe(fileName), safe(title)];
  if (isZip) return `${(ownName ?? name ?? id).replace(/\.zip$|\.+$/i, '')}.zip`;
  if (ownName !== null) return ownName;
  const extension =
    named.extension ??
    imageType?.replace('image/', '') ??
    (charset === null ? null : extensionOf(syntax ?? null));
  if (name === null) return `${id}.${extension ?? 'bin'}`;
  const isWhole = extension === null || EXTENSION.test(name) || languageOfFileName(name) !== null;
  return isWhole ? name : `${name.replace(/\.+$/, '')}.${extension}`;
}
