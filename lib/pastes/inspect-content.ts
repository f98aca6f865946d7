import type { Paste } from '@/lib/infra/db/database';
import { decodeText } from '@/lib/shared/decode-text';
import { detectCharset } from '@/lib/shared/detect-charset';
import { DETECTION_SAMPLE_CHARACTERS, detectLanguage } from '@/lib/shared/detect-language';
import { parseEnvelope } from '@/lib/shared/envelope';
import { invalidField, PastewellError } from '@/lib/shared/errors';
import { findLanguage, languageOfFileName, PLAIN_TEXT } from '@/lib/shared/languages';
import type { PasteOptions } from '@/lib/shared/paste-options';

export type Content = Pick<Paste, 'charset' | 'syntax' | 'keyCheck'>;

function chooseSyntax(bytes: Uint8Array, charset: string, { syntax, title }: PasteOptions) {
  if (syntax) return findLanguage(syntax) ?? PLAIN_TEXT;
  const sample = bytes.subarray(0, DETECTION_SAMPLE_CHARACTERS);
  return languageOfFileName(title ?? '') ?? detectLanguage(decodeText(sample, charset));
}

/** Works out what some bytes are, and refuses what cannot be a paste. It never changes them. */
export function inspectContent(bytes: Uint8Array<ArrayBuffer>, options: PasteOptions): Content {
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
    return { charset: null, syntax: null, keyCheck: envelope.keyCheck };
  }

  const charset = detectCharset(bytes);
  if (charset === null) {
    throw new PastewellError(
      'not_text',
      'This is a binary file, and a paste must be text. Encode it as base64 first.',
    );
  }
  return { charset, syntax: chooseSyntax(bytes, charset, options), keyCheck: null };
}
