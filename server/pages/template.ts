// A text with named slots. Its fixed parts are deflated once, so a gzipped page costs only its slots.
import { randomUUID } from 'node:crypto';
import zlib from 'node:zlib';

/** Never sent, so that nobody can write a slot into a text. */
const MARK = randomUUID();

/** Starting zlib costs more than sending a value this short as it is. */
const MOST_STORED_BYTES = 1024;

const GZIP_HEADER = Buffer.from([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff]);
const LAST_BLOCK = Buffer.from([3, 0]);

/** What stands for a slot in a template's source. */
export const slot = (name: string) => `${MARK}${name}${MARK}`;

/** Blocks that end on a byte and do not end the stream, so that any others can follow them. */
function deflate(bytes: Buffer, level: number): Buffer {
  return zlib.deflateRawSync(bytes, { level, finishFlush: zlib.constants.Z_SYNC_FLUSH });
}

/** A short value goes in a stored block (RFC 1951, section 3.2.4). */
function deflateQuickly(bytes: Buffer): Buffer[] {
  const { length } = bytes;
  if (length > MOST_STORED_BYTES) return [deflate(bytes, zlib.constants.Z_BEST_SPEED)];
  return [Buffer.from([0, length, length >> 8, ~length, ~length >> 8]), bytes];
}

interface Part {
  plain: Buffer;
  deflated?: Buffer;
}

type Values = Record<string, string>;

export class Template {
  /** A string is the name of a slot. */
  private readonly parts: (Part | string)[];

  constructor(private readonly source: string) {
    this.parts = source
      .split(MARK)
      .map((text, at) => (at % 2 ? text : { plain: Buffer.from(text) }));
  }

  /** A template in which these slots are fixed. Their values may hold more slots. */
  with(values: Values): Template {
    const texts = this.source.split(MARK);
    return new Template(
      texts.map((text, at) => (at % 2 ? (values[text] ?? slot(text)) : text)).join(''),
    );
  }

  /** Values go in as they are, and are never searched for slots. */
  fill(values: Values, gzipped: boolean): Buffer {
    const parts = this.parts.map((part): Part => {
      if (typeof part !== 'string') {
        if (gzipped) part.deflated ??= deflate(part.plain, zlib.constants.Z_BEST_COMPRESSION);
        return part;
      }
      const value = values[part];
      if (value === undefined) throw new Error(`A page has no value for its slot "${part}".`);
      return { plain: Buffer.from(value) };
    });
    if (!gzipped) return Buffer.concat(parts.map(({ plain }) => plain));

    const trailer = Buffer.alloc(8);
    trailer.writeUInt32LE(
      parts.reduce((crc, { plain }) => (plain.length ? zlib.crc32(plain, crc) : crc), 0),
    );
    trailer.writeUInt32LE(
      parts.reduce((size, { plain }) => size + plain.length, 0),
      4,
    );
    const blocks = parts.flatMap(({ plain, deflated }) => deflated ?? deflateQuickly(plain));
    return Buffer.concat([GZIP_HEADER, ...blocks, LAST_BLOCK, trailer]);
  }
}
