import { isWide } from '@/lib/shared/charsets/names';
import { decodeText } from '@/lib/shared/charsets/decode-text';
import { BOUNDS } from '../bounds';
import type { Encoding } from '../scan-result';
import type { ScanRequest } from '../worker-protocol';
import { blobsIn } from './blobs';
import type { Budget } from './budget';
import { compressionOf, sniffCharset } from './file-kinds';
import { inflate } from './inflate';
import { lineAt } from './line-at';

/** Shorter than this, what is neither text nor compressed is a checksum or a long name. */
const MIN_BINARY_BYTES = 128;
/** Logs shrink to a twentieth or so, and deflate's best is about a thousandth. */
const BOMB_RATIO = 300;

export interface Hit {
  scanner: string;
  rule: string;
  confirmed?: boolean;
  /** Within the layer. */
  line?: () => number;
}

/** The paste, or something decoded from it. */
export interface Layer {
  bytes: Buffer;
  /** For what is not text, a character for each byte. */
  text: string;
  charset: string | null;
  /** UTF-16 is not: it is read in a layer of its own. */
  isText: boolean;
  /** Its lines are those that a reader sees. */
  isPaste: boolean;
  path: Encoding[];
  /** The line of the paste that it was decoded from. */
  line?: () => number;
  /** Hex amid other text is how YARA, ClamAV and Snort rules spell what they look for. */
  mayBeSignature?: boolean;
  /** What decoding it gave away. */
  hits: Hit[];
}

type Origin = Pick<Layer, 'isPaste' | 'path' | 'line' | 'mayBeSignature'>;
type Decoded = Pick<Layer, 'bytes' | 'charset'> & Origin;

function toLayer(decoded: Decoded): Layer {
  const { bytes, charset } = decoded;
  const isText = charset !== null && !isWide(charset);
  const text = isText ? decodeText(bytes, charset) : bytes.toString('latin1');
  return { ...decoded, text, isText, hits: [] };
}

async function* decode(layer: Layer, budget: Budget): AsyncGenerator<Decoded> {
  const { bytes, text, charset, path, line, isPaste, mayBeSignature } = layer;
  const compression = compressionOf(bytes);
  if (compression) {
    const limit = Math.min(BOUNDS.inflatedBytes, budget.left('decodedBytes'));
    const { inflated, bytesRead } = await inflate(bytes, limit);
    if (inflated.length > limit) budget.cutShort = true;
    if (inflated.length > BOUNDS.inflatedBytes && inflated.length > bytesRead * BOMB_RATIO) {
      layer.hits.push({ scanner: 'layers', rule: 'decompression-bomb' });
    }
    const origin = { path: [...path, compression], line, isPaste: false };
    const kept = inflated.subarray(0, limit);
    if (inflated.length > 0) return yield { ...origin, bytes: kept, charset: sniffCharset(kept) };
  }
  if (charset !== null && isWide(charset)) {
    const encoding: Encoding = charset.startsWith('utf-16') ? 'utf-16' : 'utf-32';
    const origin = { path: [...path, encoding], line, isPaste, mayBeSignature };
    // A shell runs ASCII whatever mark or name it was given.
    if (sniffCharset(bytes.subarray(4)) === 'utf-8')
      yield { path, line, isPaste, bytes, charset: 'utf-8' };
    return yield { ...origin, bytes: Buffer.from(decodeText(bytes, charset)), charset: 'utf-8' };
  }
  const trimmedLength = text.trim().length;
  for (const { encoding, digits, start, end } of blobsIn(text)) {
    const decoded = Buffer.from(digits, encoding);
    const found = sniffCharset(decoded);
    if (!found && decoded.length < MIN_BINARY_BYTES && !compressionOf(decoded)) continue;
    yield {
      bytes: decoded,
      charset: found,
      isPaste: false,
      path: [...path, encoding],
      line: isPaste && layer.isText ? lineAt(text, start) : line,
      mayBeSignature: encoding === 'hex' && end - start < trimmedLength,
    };
  }
}

/** Breadth first, so that when a bound is reached it is the deepest layers that go unread. */
export async function* layersOf(request: ScanRequest, budget: Budget): AsyncGenerator<Layer> {
  const { buffer, byteOffset, length } = request.bytes;
  const bytes = Buffer.from(buffer, byteOffset, length);
  const charset = request.charset === undefined ? sniffCharset(bytes) : request.charset;
  const waiting: Decoded[] = [{ bytes, charset, path: [], isPaste: true }];

  for (let next = waiting.shift(); next; next = waiting.shift()) {
    const layer = toLayer(next);
    for await (const inner of decode(layer, budget)) {
      if (inner.path.length > BOUNDS.depth) {
        budget.cutShort = true;
        layer.hits.push({ scanner: 'layers', rule: 'deep-nesting' });
        break;
      }
      const granted = budget.spend('layers') && budget.spend('decodedBytes', inner.bytes.length);
      if (granted === 0) break;
      waiting.push({ ...inner, bytes: inner.bytes.subarray(0, granted) });
    }
    yield layer;
  }
}
