// From what was read, to what is sent: its title and languages, and its envelope if it is encrypted.
import { crc32 } from 'node:zlib';
import { decodeText } from '@/lib/shared/charsets/decode-text';
import { encryptPaste, type OpenedPaste } from '@/lib/shared/encryption/encryption';
import { zipFiles } from '@/lib/shared/files/zip';
import {
  DETECTION_SAMPLE_CHARACTERS,
  detectLanguage,
} from '@/lib/shared/languages/detect-language';
import { findLanguage, languageOfFileName, PLAIN_TEXT } from '@/lib/shared/languages/languages';
import type { NewPaste } from './create';
import { type Bundle, charsetOf, type Input, type SingleInput } from './inputs';

export interface Choices {
  title?: string;
  syntax?: string;
  charset?: string;
  encrypt?: boolean;
}

/** What a new version takes from the one before it. The server carries none of this over. */
export interface Inherited {
  key: string | null;
  title: string | null;
  fileName?: string | null;
  syntax: string | null;
  files: { name: string; syntax: string | null }[] | null;
}

interface Composed extends Pick<NewPaste, 'content' | 'options'> {
  title: string | null;
  key?: string;
}

export const startOf = (bytes: Uint8Array, charset: string) =>
  decodeText(bytes.subarray(0, DETECTION_SAMPLE_CHARACTERS), charset);

function inheritedSyntax(name: string | null, old: Inherited): string | undefined {
  const files = old.files ?? [{ name: old.fileName ?? old.title, syntax: old.syntax }];
  return files.find((file) => file.name === name)?.syntax ?? undefined;
}

async function sealed(paste: OpenedPaste, old?: Inherited): Promise<Composed> {
  const { key, envelope } = await encryptPaste(paste, old?.key ?? undefined);
  return { content: envelope, options: { encrypted: true }, title: paste.title, key };
}

async function composeSingle(
  input: SingleInput,
  title: string | null,
  choices: Choices,
  old?: Inherited,
): Promise<Composed> {
  const { bytes } = input;
  const fileName = input.fileName ?? old?.fileName ?? null;
  const ofName = languageOfFileName(input.fileName ?? '');
  const named =
    choices.syntax ?? (old && (inheritedSyntax(input.fileName, old) ?? ofName ?? old.syntax));
  if (!choices.encrypt) {
    // A server of the first release refuses this option, so it goes only where the title would not do.
    const needsName = title !== fileName || !title?.includes('.');
    const options = { title, fileName: needsName && fileName, syntax: named };
    return { content: bytes, options: { ...options, charset: choices.charset }, title };
  }

  // The server cannot see an encrypted paste, so its language is chosen here.
  const charset = (await charsetOf(bytes, choices.charset)) ?? 'utf-8';
  const syntax = named
    ? (findLanguage(named) ?? PLAIN_TEXT)
    : (languageOfFileName(title ?? '') ?? ofName ?? detectLanguage(startOf(bytes, charset)));
  return sealed({ bytes, charset, title, syntax, fileName: fileName ?? undefined }, old);
}

async function composeBundle(
  bundle: Bundle,
  title: string | null,
  { syntax, charset, encrypt }: Choices,
  old?: Inherited,
): Promise<Composed> {
  const files = bundle.files.map((file) => ({
    ...file,
    syntax: syntax ?? (old && inheritedSyntax(file.name, old)),
  }));
  if (!encrypt) return { content: files, options: { title, charset }, title };

  // The server's own rules, which bring the tables of encodings with them.
  const { classify } = await import('@/lib/pastes/inspect-content');
  const described = files.map((file) => ({
    ...file,
    ...classify(file.bytes, { fileName: file.name, syntax: file.syntax, charset }),
  }));
  const { zip } = zipFiles(described, crc32);
  return sealed({ bytes: zip, files: true, title, syntax: null, charset: 'utf-8' }, old);
}

export function compose(input: Input, choices: Choices, old?: Inherited): Promise<Composed> {
  const title = choices.title ?? old?.title ?? input.title;
  return 'files' in input
    ? composeBundle(input, title, choices, old)
    : composeSingle(input, title, choices, old);
}
