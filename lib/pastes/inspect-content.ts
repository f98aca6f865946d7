import type { Paste } from '@/lib/infra/db/database';
import { namedCharset } from '@/lib/shared/charsets/named';
import { decodeText } from '@/lib/shared/charsets/decode-text';
import { detectCharset } from '@/lib/shared/charsets/detect-charset';
import {
  DETECTION_SAMPLE_CHARACTERS,
  detectLanguage,
} from '@/lib/shared/languages/detect-language';
import { parseEnvelope } from '@/lib/shared/encryption/envelope';
import { invalidField, PastewellError } from '@/lib/shared/errors';
import { imageTypeOf } from '@/lib/shared/files/image-type';
import { findLanguage, languageOfFileName, PLAIN_TEXT } from '@/lib/shared/languages/languages';
import type { PasteOptions } from '@/lib/shared/paste/paste-options';
import type { Terms } from './terms';

export type Content = Pick<Paste, 'charset' | 'imageType' | 'syntax' | 'keyCheck'>;

interface Naming {
  syntax?: string | null;
  title?: string | null;
  fileName?: string | null;
  charset?: string | null;
}

function chooseCharset(bytes: Uint8Array, { charset }: Naming) {
  return charset ? namedCharset(bytes, charset) : detectCharset(bytes);
}

function chooseSyntax(bytes: Uint8Array, charset: string, { syntax, title, fileName }: Naming) {
  if (syntax) return findLanguage(syntax) ?? PLAIN_TEXT;
  const sample = bytes.subarray(0, DETECTION_SAMPLE_CHARACTERS);
  const named = languageOfFileName(title ?? '') ?? languageOfFileName(fileName ?? '');
  return named ?? detectLanguage(decodeText(sample, charset));
}

/** What some bytes are. The start of a long file is enough. */
export function classify(bytes: Uint8Array, naming: Naming): Omit<Content, 'keyCheck'> {
  const imageType = imageTypeOf(bytes);
  const charset = imageType ? null : chooseCharset(bytes, naming);
  return { charset, imageType, syntax: charset && chooseSyntax(bytes, charset, naming) };
}

export function notText(name?: string): PastewellError {
  return new PastewellError(
    'not_text',
    `${name ? `“${name}”` : 'This'} is a binary file, which needs an account. Sign in, or encode it as base64.`,
  );
}

/** Works out what some bytes are, and refuses what cannot be a paste. It never changes them. */
export function inspectContent(
  bytes: Uint8Array<ArrayBuffer>,
  options: PasteOptions,
  { mayBeBinary }: Terms,
): Content {
  if (bytes.length === 0) {
    throw new PastewellError(
      'empty_paste',
      'The paste is empty. Send its text as the body of the request.',
    );
  }

  if (options.encrypted) {
    const envelope = parseEnvelope(bytes);
    if (!envelope)
      throw invalidField(
        'encrypted',
        'the body must be a version 1 envelope, which starts with PWE.',
      );
    return { charset: null, imageType: null, syntax: null, keyCheck: envelope.keyCheck };
  }

  const content = classify(bytes, options);
  if (content.charset === null && !mayBeBinary) throw notText();
  return { ...content, keyCheck: null };
}
