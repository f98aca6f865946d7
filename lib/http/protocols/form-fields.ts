// Forms, read as bytes. `formData()` and URLSearchParams would drop a BOM and replace invalid UTF-8.
import { Busboy } from '@fastify/busboy';
import { isUtf8 } from '@/lib/shared/charsets/unicode';
import { decodeText } from '@/lib/shared/charsets/decode-text';
import { invalidField, type PastewellError } from '@/lib/shared/errors';
import { shownName } from '@/lib/shared/api/parse-fields';
import { MAX_FILES } from '@/lib/shared/limits';
import { formatSize, KIB } from '@/lib/shared/units/size';

const MAX_FIELDS = 32;
const MAX_PARTS = MAX_FIELDS + MAX_FILES;
const MAX_TEXT_FIELD_BYTES = 4 * KIB;
const [AMPERSAND, EQUALS, PERCENT, PLUS, SPACE] = [0x26, 0x3d, 0x25, 0x2b, 0x20];

export interface Field {
  name: string;
  fileName?: string;
  bytes: Uint8Array<ArrayBuffer>;
}

const viewOf = (bytes: Uint8Array<ArrayBuffer>) =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

const tooManyFields = () => invalidField('body', `expected at most ${MAX_FIELDS} form fields.`);

function brokenForm(): PastewellError {
  return invalidField(
    'body',
    'the multipart form is malformed or incomplete, so nothing was saved. Send it again.',
  );
}

/** Any field but the paste. Old clients and shells send these in Windows-1252. */
export function textOf({ name, bytes }: Field): string {
  if (bytes.length <= MAX_TEXT_FIELD_BYTES) {
    return decodeText(bytes, isUtf8(bytes) ? 'utf-8' : 'windows-1252');
  }
  const limit = formatSize(MAX_TEXT_FIELD_BYTES);
  throw invalidField(
    shownName(name, 'body'),
    `this field is over ${limit}. Only the field that holds the paste may be larger.`,
  );
}

const HEX_DIGITS = Int8Array.from({ length: 256 }, (_, byte) =>
  '0123456789abcdef'.indexOf(String.fromCharCode(byte).toLowerCase()),
);
const hexDigit = (byte = 0) => HEX_DIGITS[byte] ?? -1;

/** In place, so that a large form is held once. A % that starts no escape stands for itself. */
export function percentDecode(bytes: Uint8Array<ArrayBuffer>, plus = PLUS) {
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] ?? 0;
    const escaped =
      byte === PERCENT ? (hexDigit(bytes[at + 1]) << 4) | hexDigit(bytes[at + 2]) : -1;
    if (escaped >= 0) at += 2;
    bytes[length++] = escaped >= 0 ? escaped : byte === PLUS ? plus : byte;
  }
  return bytes.subarray(0, length);
}

export function readUrlEncoded(body: Uint8Array<ArrayBuffer>): Field[] {
  const fields: Field[] = [];
  for (let rest = viewOf(body); rest.length > 0;) {
    if (fields.length === MAX_FIELDS) throw tooManyFields();
    const endOf = (byte: number, bytes: Buffer) =>
      bytes.includes(byte) ? bytes.indexOf(byte) : bytes.length;
    const pair = rest.subarray(0, endOf(AMPERSAND, rest));
    const equals = endOf(EQUALS, pair);
    fields.push({
      name: textOf({ name: 'body', bytes: percentDecode(pair.subarray(0, equals), SPACE) }),
      bytes: percentDecode(pair.subarray(equals + 1), SPACE),
    });
    rest = rest.subarray(pair.length + 1);
  }
  return fields;
}

export function isMultipart({ headers }: Request): boolean {
  return /^multipart\/form-data/i.test(headers.get('content-type') ?? '');
}

function boundaryOf({ headers }: Request): string {
  const parameter = /;\s*boundary=(?:"([ !#-[\]-~]{1,70})"|([!#-:<-[\]-~]{1,70}))\s*(?:;|$)/i;
  const [, quoted, boundary = quoted] = parameter.exec(headers.get('content-type') ?? '') ?? [];
  if (boundary !== undefined) return boundary;
  throw invalidField(
    'Content-Type',
    'expected a multipart boundary. With curl, use -F and do not set this header.',
  );
}

function countParts(body: Buffer, boundary: string): number {
  const delimiter = `\r\n--${boundary}`;
  let parts = body.toString('latin1', 0, boundary.length + 2) === `--${boundary}` ? 0 : -1;
  for (let at = body.indexOf(delimiter); at >= 0; at = body.indexOf(delimiter, at + 1)) {
    if (++parts > MAX_PARTS)
      throw invalidField(
        'body',
        `expected at most ${MAX_FILES} files and ${MAX_FIELDS} form fields.`,
      );
  }
  return parts;
}

/** Busboy skips a part that it cannot read. That could be `burn`, so the parts are counted too. */
export async function readMultipart(request: Request, bytes: Uint8Array<ArrayBuffer>) {
  const [body, boundary] = [viewOf(bytes), boundaryOf(request)];
  const expected = countParts(body, boundary);
  const fields: Field[] = [];

  await new Promise<void>((resolve, reject) => {
    const fail = () => reject(brokenForm());
    const headers = { 'content-type': `multipart/form-data; boundary="${boundary}"` };
    const parser = new Busboy({ headers, isPartAFile: () => true, preservePath: true });
    parser.on('file', (name = '', part, fileName) => {
      const chunks: Buffer[] = [];
      part.on('data', (chunk: Buffer) => chunks.push(chunk)).on('error', fail);
      part.on('end', () => fields.push({ name, fileName, bytes: Buffer.concat(chunks) }));
    });
    parser.on('finish', resolve).on('error', fail).end(body);
    // It has all its input and waits on nothing else, so by the next turn it is done or stuck.
    setImmediate(fail);
  });
  if (fields.length !== expected) throw brokenForm();
  if (fields.filter(({ fileName }) => fileName === undefined).length > MAX_FIELDS)
    throw tooManyFields();
  return fields;
}
