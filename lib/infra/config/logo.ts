// Reads SITE_LOGO, once, when the server starts.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { imageMeta } from 'image-meta';
import { decodeText } from '@/lib/shared/charsets/decode-text';
import { detectCharset } from '@/lib/shared/charsets/detect-charset';
import { imageTypeOf } from '@/lib/shared/files/image-type';
import { formatSize, KIB } from '@/lib/shared/units/size';
import { StartupError } from '../startup-error';

const MAX_BYTES = 256 * KIB;
const EXPECTED = `Set it to the path of a PNG, JPEG, WebP, GIF or SVG file of up to ${formatSize(MAX_BYTES)}.`;

export interface Logo {
  bytes: Uint8Array<ArrayBuffer>;
  type: string;
  /** Changes with the bytes. */
  version: string;
  /** Its width over its height. */
  aspect: number;
  /** It may be dark on a transparent ground, and has no colours of its own for a dark page. */
  needsLightGround: boolean;
}

function refuse(file: string, fault: string, remedy = EXPECTED): never {
  throw new StartupError(`SITE_LOGO: ${file} ${fault}. ${remedy}`);
}

function readFile(file: string) {
  const attempt = <Result>(read: () => Result): Result => {
    try {
      return read();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      return refuse(file, code === 'ENOENT' ? 'does not exist' : `cannot be read (${code})`);
    }
  };
  const found = attempt(() => fs.statSync(file));
  if (!found.isFile()) refuse(file, 'is not a file');
  if (found.size > MAX_BYTES) refuse(file, `is too large, at ${formatSize(found.size)}`);
  return new Uint8Array(attempt(() => fs.readFileSync(file)));
}

function aspectOf(bytes: Uint8Array): number | null {
  try {
    const { width, height, orientation = 1 } = imageMeta(bytes);
    // From 5 up, a photo's orientation turns it on its side.
    return height > 0 ? (orientation >= 5 ? height / width : width / height) : null;
  } catch {
    return null;
  }
}

function describeSvg(file: string, bytes: Uint8Array) {
  const text = decodeText(bytes, detectCharset(bytes) ?? 'utf-8');
  const markup = text.replace(/<!--[^]*?(?:-->|$)/g, '').trim();
  const [root = ''] = /<[a-z][^<>]*>/i.exec(markup) ?? [];
  if (!markup.startsWith('<') || !/^<svg[\s>]/.test(root))
    refuse(file, 'is not an image of a kind that can be shown');
  if (!/\sxmlns\s*=/.test(root)) {
    const remedy = 'Add xmlns="http://www.w3.org/2000/svg" to its <svg> tag.';
    refuse(file, 'has no namespace, so browsers would not draw it', remedy);
  }
  const aspect =
    aspectOf(Buffer.from(root)) ??
    refuse(file, 'does not give its size', 'Add a viewBox to its <svg> tag.');
  const needsLightGround = !/prefers-color-scheme/.test(markup);
  return { type: 'image/svg+xml', aspect, needsLightGround };
}

function describe(file: string, bytes: Uint8Array) {
  const type = imageTypeOf(bytes);
  if (!type) return describeSvg(file, bytes);
  const aspect = aspectOf(bytes) ?? refuse(file, 'is damaged');
  return { type, aspect, needsLightGround: type !== 'image/jpeg' };
}

export function readLogo(setting: string): Logo {
  if (/^https?:\/\//i.test(setting)) refuse(setting, 'is a URL');
  const file = path.resolve(setting);
  const bytes = readFile(file);
  const version = createHash('sha256').update(bytes).digest('hex').slice(0, 12);
  return { bytes, version, ...describe(file, bytes) };
}
