// The names of a paste's files. They become paths on the disk of whoever unpacks it.
import { MAX_FILE_NAME_BYTES, MAX_FILES } from '../limits';

const NOT_IN_A_NAME = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/u;

/** What is wrong with one name, as the end of a sentence that starts with it. */
export function nameProblem(name: string): string | null {
  const parts = name.split('/');
  if (name === '') return 'is empty';
  if (NOT_IN_A_NAME.test(name)) return 'has a control character';
  if (new TextEncoder().encode(name).length > MAX_FILE_NAME_BYTES)
    return `is over ${MAX_FILE_NAME_BYTES} bytes`;
  if (name.includes('\\')) return 'has a backslash. Separate folders with /';
  if (/^(?:[a-z]:)?\//i.test(name)) return 'is an absolute path';
  if (parts.includes('..') || parts.includes('.')) return 'has a part that is . or ..';
  return parts.includes('') ? 'has an empty part' : null;
}

/** Equal for names that macOS or Windows would take for the same file. */
export function foldedName(name: string): string {
  return name.normalize('NFD').toLowerCase().toUpperCase().normalize('NFC');
}

export interface NamesProblem {
  /** Which name is wrong. */
  index: number;
  /** A whole sentence. */
  detail: string;
}

/** Null if these can be the files of one paste. */
export function namesProblem(names: string[]): NamesProblem | null {
  if (names.length > MAX_FILES) {
    const detail = `A paste can have ${MAX_FILES} files, and this has ${names.length}.`;
    return { index: MAX_FILES, detail };
  }
  for (const [index, name] of names.entries()) {
    const problem = nameProblem(name);
    if (problem) return { index, detail: `The name of file ${index + 1} ${problem}.` };
  }
  const folded = names.map(foldedName);
  for (const [index, name] of folded.entries()) {
    const twin = folded.indexOf(name);
    if (twin < index) {
      const detail = `Files ${twin + 1} and ${index + 1} have the same name, “${names[index]}”. Case and Unicode form do not make names differ.`;
      return { index, detail };
    }
    if (folded.some((other) => other.startsWith(`${name}/`)))
      return { index, detail: `“${names[index]}” is the name of both a file and a folder.` };
  }
  return null;
}

export const baseName = (name: string) => name.slice(name.lastIndexOf('/') + 1);

/** The name as part of a URL. */
export const encodeName = (name: string) => name.split('/').map(encodeURIComponent).join('/');

/** The README that lies in the fewest folders, or else the first file. */
export function shownFirst<File extends { name: string }>(files: File[]): File | undefined {
  const depth = ({ name }: File) => name.split('/').length;
  const readmes = files.filter(({ name }) => /^readme(?:\.\w+)?$/i.test(baseName(name)));
  return readmes.sort((a, b) => depth(a) - depth(b))[0] ?? files[0];
}
