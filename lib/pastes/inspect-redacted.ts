import { invalidField, PastewellError } from '@/lib/shared/errors';
import type { PasteOptions } from '@/lib/shared/paste/paste-options';
import { MASKED_AT, type RedactionLevel } from '@/lib/shared/redaction/levels';
import { Masker } from '@/lib/shared/redaction/masker';
import { redactFiles } from '@/lib/shared/redaction/redact-files';
import { formatLimit } from '@/lib/shared/units/size';
import { classify } from './inspect-content';
import { inspectSent, type Sent, sizeOf } from './inspect-sent';
import { turnToSearch } from './leak-check';
import type { Terms } from './terms';

function grewTooLarge(limit: number): PastewellError {
  const detail = `With its placeholders, the paste is over the limit of ${formatLimit(limit)}. Shorten it, or split it.`;
  return new PastewellError('too_large', detail, { limit });
}

/** `inspectSent` for the masked text. Nothing after this sees the text that was sent. */
export async function inspectRedacted(
  sent: Sent,
  level: RedactionLevel,
  options: PasteOptions,
  terms: Terms,
) {
  const files = [];
  for (const file of Array.isArray(sent) ? sent : [{ name: '', bytes: sent }]) {
    await turnToSearch();
    const { charset } = classify(file.bytes, {
      syntax: 'text',
      charset: file.charset ?? options.charset,
    });
    files.push({ ...file, charset });
  }
  if (!Array.isArray(sent) && files[0]?.charset === null)
    throw invalidField('redact', 'this is a binary file, and only text can be masked.');

  const masker = new Masker(MASKED_AT[level]);
  // The encoding is named, since a second guess could differ from the one that the masking went by.
  const masked = (await redactFiles(files, masker, turnToSearch)).map((file) => ({
    ...file,
    charset: file.charset ?? undefined,
  }));
  if (sizeOf(masked) > terms.maxBytes) throw grewTooLarge(terms.maxBytes);

  const only = Array.isArray(sent) ? undefined : masked[0];
  const found = only
    ? await inspectSent(only.bytes, { ...options, charset: only.charset }, terms)
    : await inspectSent(masked, options, terms);
  return { ...found, redacted: masker.counts };
}
