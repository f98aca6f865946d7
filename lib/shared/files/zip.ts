// A paste of several files is a ZIP. It is written here and not by a library, because the server
// needs the place of each file in it, and the same files must always give the same bytes.
// docs/api.md has the format.
import { findCharset } from '../charsets/names';
import { namesProblem } from './names';

export interface PasteFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
  syntax: string | null;
  /** Null for anything but text. */
  charset: string | null;
  imageType: string | null;
}

const LOCAL_HEADER = 0x04034b50;
const CENTRAL_HEADER = 0x02014b50;
const END_OF_DIRECTORY = 0x06054b50;
const LOCAL_HEADER_BYTES = 30;
const VERSION_NEEDED = 10;
/** Unless it is made on Unix, `unzip` takes a name for a DOS code page. */
const MADE_ON_UNIX = 0x0300 | VERSION_NEEDED;
const PLAIN_FILE_MODE = 0o100644;
const UTF8_NAME = 0x0800;
const JANUARY_1980 = 0x21;
/** The extra field, "PW", that holds a file's syntax, charset and image type. */
const DETAILS_FIELD = 0x5750;
const IMAGE_TYPE = /^image\/(?:png|jpeg|gif|webp)$/;

const encoder = new TextEncoder();
const u16 = (value: number) => [value & 0xff, (value >>> 8) & 0xff];
const u32 = (value: number) => [...u16(value), ...u16(value >>> 16)];

/** The files in their order, uncompressed. `places` says where the bytes of each lie. */
export function zipFiles(files: PasteFile[], crc32: (bytes: Uint8Array) => number) {
  const directory: number[] = [];
  let end = 0;
  const entries = files.map(({ bytes, syntax, charset, imageType, ...file }) => {
    const name = encoder.encode(file.name);
    const details = encoder.encode(JSON.stringify({ syntax, charset, imageType }));
    const extra = [...u16(DETAILS_FIELD), ...u16(details.length), ...details];
    const crc = bytes.length === 0 ? 0 : crc32(bytes) >>> 0;
    const about = [
      ...[VERSION_NEEDED, UTF8_NAME, 0, 0, JANUARY_1980].flatMap(u16),
      ...[crc, bytes.length, bytes.length].flatMap(u32),
      ...u16(name.length),
    ];
    const header = [...u32(LOCAL_HEADER), ...about, ...u16(extra.length), ...name, ...extra];
    directory.push(...u32(CENTRAL_HEADER), ...u16(MADE_ON_UNIX), ...about);
    directory.push(...[0, 0, 0, 0, 0, PLAIN_FILE_MODE].flatMap(u16), ...u32(end), ...name);
    const start = end + header.length;
    end = start + bytes.length;
    return { header, bytes, start, crc };
  });
  const ending = [
    ...u32(END_OF_DIRECTORY),
    ...[0, 0, files.length, files.length].flatMap(u16),
    ...[directory.length, end].flatMap(u32),
    ...u16(0),
  ];

  const zip = new Uint8Array(end + directory.length + ending.length);
  for (const { header, bytes, start } of entries) {
    zip.set(header, start - header.length);
    zip.set(bytes, start);
  }
  zip.set([...directory, ...ending], end);
  return {
    zip,
    places: entries.map(({ bytes, start, crc }) => ({ start, size: bytes.length, crc })),
  };
}

function readDetails(json: string): Omit<PasteFile, 'name' | 'bytes'> {
  const { syntax, charset, imageType }: Record<string, unknown> = Object(JSON.parse(json));
  return {
    syntax: typeof syntax === 'string' ? syntax : null,
    charset: typeof charset === 'string' ? (findCharset(charset) ?? 'utf-8') : null,
    imageType: typeof imageType === 'string' && IMAGE_TYPE.test(imageType) ? imageType : null,
  };
}

/**
 * Reads what `zipFiles` wrote, and gives null for anything else. The inside of an encrypted paste
 * has passed no server, so its names are checked here too. Its syntaxes can be any text.
 */
export function unzipFiles(zip: Uint8Array<ArrayBuffer>): PasteFile[] | null {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
  const files: PasteFile[] = [];
  let at = 0;
  try {
    while (view.getUint32(at, true) === LOCAL_HEADER) {
      const nameAt = at + LOCAL_HEADER_BYTES;
      const extraAt = nameAt + view.getUint16(at + 26, true);
      const start = extraAt + view.getUint16(at + 28, true);
      const isStored = view.getUint16(at + 8, true) === 0;
      if (!isStored || view.getUint16(extraAt, true) !== DETAILS_FIELD) return null;
      at = start + view.getUint32(at + 22, true);
      files.push({
        name: decoder.decode(zip.subarray(nameAt, extraAt)),
        bytes: zip.subarray(start, at),
        ...readDetails(decoder.decode(zip.subarray(extraAt + 4, start))),
      });
    }
    if (view.getUint32(at, true) !== CENTRAL_HEADER) return null;
  } catch {
    return null;
  }
  return files.length === 0 || namesProblem(files.map(({ name }) => name)) ? null : files;
}
