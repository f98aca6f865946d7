import { detectCharsetOnDemand } from '@/lib/shared/charsets/detect-on-demand';
import { isUtf8, markedCharset } from '@/lib/shared/charsets/unicode';
import { findCredentials, redactCredentials } from '@/lib/shared/credentials/credentials';
import { MAX_CREDENTIALS } from '@/lib/shared/limits';
import { KIB, MIB } from '@/lib/shared/units/size';
import { answerWith } from '../../browser/answer';
import { decodeText } from '../../browser/decode-text';
import type { Leak, LeakQuestion, Leaks, NamedText } from './check-for-leaks';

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
  const start = async (length: number) => new Uint8Array(await file.slice(0, length).arrayBuffer());
  if ((await detectCharsetOnDemand(await start(SAMPLE_BYTES))) === null) return { found: [] };

  const bytes = await start(MAX_CHECKED_BYTES);
  const charset = (await detectCharsetOnDemand(bytes)) ?? 'utf-8';
  const { found, redacted } = inText(decodeText(bytes, charset));
  const lines = found.map((leak) => ({ ...leak, range: undefined }));
  if (redacted === undefined || bytes.length < file.size) return { found: lines };

  const mark = markedCharset(bytes) === 'utf-8' ? '\ufeff' : '';
  return {
    found: lines,
    redacted: new File([mark, redacted], file.name),
    recodes: charset !== 'utf-8' || !isUtf8(bytes),
  };
}

function inSeveral(files: NamedText[]): Leaks {
  const checked = files.map(({ name, text }) => ({ name, ...inText(text) }));
  const found = checked.flatMap((file) => file.found.map((leak) => ({ ...leak, file: file.name })));
  const redacted = checked.flatMap(({ name, redacted: text }) =>
    text === undefined ? [] : { name, text },
  );
  return { found: found.slice(0, MAX_CREDENTIALS), redacted };
}

answerWith((work: LeakQuestion) => {
  if (Array.isArray(work)) return inSeveral(work);
  return typeof work === 'string' ? inText(work) : inFile(work);
});
