import { z } from 'zod';
import { SECOND } from '@/lib/shared/duration';
import { json } from './web-service';

/** By their numbers in safebrowsing.proto, which tells clients to disregard any others. */
const THREAT_TYPES: Record<number, string> = {
  1: 'MALWARE',
  2: 'SOCIAL_ENGINEERING',
  3: 'UNWANTED_SOFTWARE',
  4: 'POTENTIALLY_HARMFUL_APPLICATION',
};
const [VARINT, FIXED_64, BYTES, FIXED_32] = [0, 1, 2, 5];

interface Reply {
  threats: { url: string; threatTypes: string[] }[];
  cacheMs: number;
}

export const threatTypes = z.array(z.string().regex(/^[A-Z_]{1,64}$/));

const fromJson = json(
  z
    .object({
      threats: z.array(z.object({ url: z.string(), threatTypes })).default([]),
      cacheDuration: z.string().regex(/^\d+(?:\.\d+)?s$/),
    })
    .transform(({ threats, cacheDuration }) => ({
      threats,
      cacheMs: parseFloat(cacheDuration) * SECOND,
    })),
);

function readerOf(message: Buffer) {
  let at = 0;
  const bytes = (length: number) => {
    if (at + length > message.length) throw new Error('The message is cut off.');
    return message.subarray(at, (at += length));
  };
  const varint = () => {
    for (let value = 0, weight = 1; ; weight *= 128) {
      const byte = bytes(1).readUInt8();
      value += (byte % 128) * weight;
      if (byte < 128) return value;
    }
  };
  return { bytes, varint, hasMore: () => at < message.length };
}

/** The contents of each occurrence of one field, whether it is a number, a string or a message. */
function field(message: Buffer, wanted: number): (number | Buffer)[] {
  const { bytes, varint, hasMore } = readerOf(message);
  const values: (number | Buffer)[] = [];
  while (hasMore()) {
    const tag = varint();
    const type = tag % 8;
    if (![VARINT, FIXED_64, BYTES, FIXED_32].includes(type)) throw new Error('Not a message.');
    const value =
      type === VARINT ? varint() : bytes(type === BYTES ? varint() : type === FIXED_64 ? 8 : 4);
    if (Math.floor(tag / 8) === wanted) values.push(value);
  }
  return values;
}

function unpacked(value: number | Buffer): number[] {
  if (typeof value === 'number') return [value];
  const { varint, hasMore } = readerOf(value);
  const numbers: number[] = [];
  while (hasMore()) numbers.push(varint());
  return numbers;
}

function fromProtobuf(body: Buffer): Reply {
  const messages = (number: number) =>
    field(body, number).filter((value) => Buffer.isBuffer(value));
  const [seconds = 0] = messages(2).flatMap((duration) => field(duration, 1));
  return {
    threats: messages(1).map((threat) => ({
      url: String(field(threat, 1)[0] ?? ''),
      threatTypes: field(threat, 2)
        .flatMap(unpacked)
        .flatMap((type) => THREAT_TYPES[type] ?? []),
    })),
    cacheMs: Number(seconds) * SECOND,
  };
}

/** The reference shows JSON, but those who call the service report that it sends protobuf. */
export function parseReply(body: Buffer, contentType: string): Reply {
  return contentType.includes('protobuf') ? fromProtobuf(body) : fromJson(body);
}
