// A text with named slots. Its fixed parts are deflated once, so a gzipped page costs only its slots.
import { randomUUID } from 'node:crypto';
import zlib from 'node:zlib';
import { JOINABLE, joinGzip, MOST_STORED_BYTES, storedBlock } from '@/lib/infra/gzip-blocks';

/** Never sent, so that nobody can write a slot into a text. */
const MARK = randomUUID();

/** What stands for a slot in a template's source. */
export const slot = (name: string) => `${MARK}${name}${MARK}`;

function deflate(bytes: Buffer, level: number): Buffer {
  return zlib.deflateRawSync(bytes, { level, ...JOINABLE });
}

function deflateQuickly(bytes: Buffer): Buffer {
  const isShort = bytes.length <= MOST_STORED_BYTES;
  return isShort ? storedBlock(bytes) : deflate(bytes, zlib.constants.Z_BEST_SPEED);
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

    const blocks = parts.map(({ plain, deflated }) => deflated ?? deflateQuickly(plain));
    return joinGzip(blocks, {
      crc: parts.reduce((crc, { plain }) => (plain.length ? zlib.crc32(plain, crc) : crc), 0),
      size: parts.reduce((size, { plain }) => size + plain.length, 0),
    });
  }
}
