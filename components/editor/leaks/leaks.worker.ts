import { findCredentials, redactCredentials } from '@/lib/shared/credentials';
import { decodeText, isUtf8 } from '@/lib/shared/decode-text';
import { KIB, MIB } from '@/lib/shared/size';
import { answerWith } from '../../browser/answer';
import type { Leak, Leaks } from './check-for-leaks';

/** A browser cannot hold a string of much more. */
const MAX_CHECKED_BYTES = 128 * MIB;
const SAMPLE_BYTES = 64 * KIB;
const [LEAD_CHARACTERS, SHOWN_CHARACTERS] = [28, 4];

/** Enough to know it by, on a screen that others may see. */
function excerptOf(text: string, start: number, end: number, earlierEnd: number): string {
  const before = text.slice(Math.max(earlierEnd, start - LEAD_CHARACTERS), start);
  const lead = before.split(/[\r\n]/).at(-1) ?? '';
  const shown = text.slice(start, start + Math.min(SHOWN_CHARACTERS, (end - start) >> 2));
  return `${lead.trimStart()}${shown}••••`.replace(/[\p{Cc}\p{Bidi_Control}]/gu, ' ');
}

function inText(text: string): { found: Leak[]; redacted?: string } {
  const credentials = findCredentials(text);
  if (credentials.length === 0) return { found: [] };
  const found = credentials.map(({ kind, line, start, end }, at) => ({
    kind,
    line,
    excerpt: excerptOf(text, start, end, credentials[at - 1]?.end ?? 0),
    range: { anchor: start, head: end },
  }));
  return { found, redacted: redactCredentials(text, credentials) };
}

async function inFile(file: File): Promise<Leaks> {
  const { detectCharset } = await import('@/lib/shared/detect-charset');
  const start = async (length: number) => new Uint8Array(await file.slice(0, length).arrayBuffer());
  if (detectCharset(await start(SAMPLE_BYTES)) === null) return { found: [] };

  const bytes = await start(MAX_CHECKED_BYTES);
  const charset = detectCharset(bytes) ?? 'utf-8';
  const { found, redacted } = inText(decodeText(bytes, charset));
  const lines = found.map((leak) => ({ ...leak, range: undefined }));
  if (redacted === undefined || bytes.length < file.size) return { found: lines };

  const mark =
    charset === 'utf-8' && bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf
      ? '\ufeff'
      : '';
  return {
    found: lines,
    redacted: new File([mark, redacted], file.name),
    recodes: charset !== 'utf-8' || !isUtf8(bytes),
  };
}

answerWith((work: string | File) => (typeof work === 'string' ? inText(work) : inFile(work)));
