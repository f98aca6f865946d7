import { imageTypeOf } from '@/lib/shared/files/image-type';
import { describeCounts, MASKED_AT, type RedactionLevel } from '@/lib/shared/redaction/levels';
import { Masker } from '@/lib/shared/redaction/masker';
import { redactFiles } from '@/lib/shared/redaction/redact-files';
import { Failure } from '../failure';
import { charsetOf, type Input } from './inputs';
import { printableLine, say } from './terminal';

/** The same input masked, and tells the user what was. */
export async function redactInput(input: Input, level: RedactionLevel, named?: string) {
  const given = [];
  for (const file of 'files' in input ? input.files : [{ name: input.label, bytes: input.bytes }])
    given.push({
      ...file,
      charset: imageTypeOf(file.bytes) ? null : await charsetOf(file.bytes, named),
    });
  const binary = given.filter(({ charset }) => charset === null);
  if (binary.length > 0 && !('files' in input))
    throw new Failure(
      `${input.label} is not text, so it cannot be masked. Drop --redact.`,
      'usage',
    );

  const masker = new Masker(MASKED_AT[level]);
  const files = (await redactFiles(given, masker)).map(({ name, bytes }) => ({
    name,
    bytes: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length),
  }));
  const { counts } = masker;
  const where = input.label.replace(/^The (?=input$|bundle$)/, 'the ');
  say(`Masked in ${where}: ${describeCounts(counts)}`);
  if (binary.length > 0)
    say(
      ['Not text, so not masked:', ...binary.map(({ name }) => printableLine(name))].join('\n  '),
    );

  const size = files.reduce((sum, { bytes }) => sum + bytes.length, 0);
  const content = 'files' in input ? { files } : { bytes: files[0]?.bytes ?? input.bytes };
  return { input: { ...input, ...content, size }, redacted: counts };
}
