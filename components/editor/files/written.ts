// What the editor holds: one text, or several files.
import { EditorState } from '@codemirror/state';
import { imageTypeOf } from '@/lib/shared/files/image-type';
import { foldedName } from '@/lib/shared/files/names';
import type { PasteFile } from '@/lib/shared/files/zip';
import { extensionOf, findLanguage } from '@/lib/shared/languages/languages';
import { randomId } from '../random-id';
import { contentsOf, sizeOf } from '../text/contents';
import { createState } from '../text/create-view';
import { automaticLanguage } from '../text/language';
import { originField } from '../text/origin';

export interface EditedFile {
  id: string;
  /** Empty until it is named. */
  name: string;
  /** Empty while the language is left to be detected. */
  syntax: string;
  /** Bytes, if it is not text. */
  body: EditorState | Uint8Array<ArrayBuffer>;
}

export type Written = EditorState | EditedFile[];

/** A file from a disk, a draft or another paste. */
export type NewFile = Pick<PasteFile, 'name' | 'bytes' | 'charset'> & { syntax?: string | null };

export const isText = (body: unknown): body is EditorState => body instanceof EditorState;

export const isBlank = ({ body }: EditedFile) => isText(body) && body.doc.length === 0;

export function toEdited({ name, syntax, bytes, charset }: NewFile): EditedFile {
  // A copy, since bytes that are part of a ZIP would take all of it into each draft.
  const own = bytes.slice();
  const body = charset === null ? own : createState({ bytes: own, charset });
  return { id: randomId(), name, syntax: findLanguage(syntax ?? '') ?? '', body };
}

const bodiesOf = (written: Written) =>
  isText(written) ? [written] : written.map(({ body }) => body);

/** In bytes, as it would be saved. */
export function writtenSize(written: Written): number {
  return bodiesOf(written).reduce(
    (sum, body) => sum + (isText(body) ? sizeOf(body) : body.length),
    0,
  );
}

function languageOf({ name, syntax, body }: EditedFile): string | null {
  return isText(body) ? syntax || automaticLanguage(body, name) : null;
}

/** A file that has not been named is saved under a number, with its language's extension. */
export function namesOf(files: EditedFile[]): string[] {
  const taken = new Set(files.map(({ name }) => foldedName(name)));
  return files.map((file, at) => {
    if (file.name !== '') return file.name;
    const numbered = (number: number) => `file${number}.${extensionOf(languageOf(file))}`;
    let number = at + 1;
    while (taken.has(foldedName(numbered(number)))) number++;
    taken.add(foldedName(numbered(number)));
    return numbered(number);
  });
}

export function toPasteFiles(files: EditedFile[]): PasteFile[] {
  const names = namesOf(files);
  return files.map((file, at) => {
    const { body } = file;
    const contents = isText(body)
      ? { ...contentsOf(body), imageType: null }
      : { bytes: body, charset: null, imageType: imageTypeOf(body) };
    return { name: names[at] ?? '', syntax: languageOf(file), ...contents };
  });
}

function isSameBody(one: EditedFile['body'], other: EditedFile['body'] | undefined): boolean {
  if (!isText(one) || !isText(other)) return one === other;
  return one.field(originField) === other.field(originField) && one.doc.eq(other.doc);
}

export function isSameWritten(one: Written, other: Written): boolean {
  if (isText(one) || isText(other)) return isText(one) && isText(other) && isSameBody(one, other);
  const isSameFile = ({ name, syntax, body }: EditedFile, at: number) =>
    name === other[at]?.name && syntax === other[at].syntax && isSameBody(body, other[at].body);
  return one.length === other.length && one.every(isSameFile);
}
