import { findCredentials } from '@/lib/shared/credentials/credentials';
import { shortlist } from '@/lib/shared/credentials/warnings';
import { MASKED_AT } from '@/lib/shared/redaction/levels';
import { applyEdits, Masker } from '@/lib/shared/redaction/masker';
import { answerWith } from '../../browser/answer';
import type { Leak, LeakQuestion, Leaks, NamedText } from './check-for-leaks';
import { hintOf, MAX_READ_BYTES, readUpload, withoutControls } from './in-worker';

const LEAD_CHARACTERS = 28;

function excerptOf(text: string, start: number, end: number, earlierEnd: number): string {
  const before = text.slice(Math.max(earlierEnd, start - LEAD_CHARACTERS), start);
  const lead = before.split(/[\r\n]/).at(-1) ?? '';
  return withoutControls(lead.trimStart() + hintOf(text.slice(start, end)));
}

function leaksIn(text: string): Leak[] {
  return findCredentials(text).map(({ start, end, ...leak }, at, all) => ({
    ...leak,
    excerpt: excerptOf(text, start, end, all[at - 1]?.end ?? 0),
    range: { anchor: start, head: end },
  }));
}

function inText(text: string): { found: Leak[]; redacted?: string } {
  const found = leaksIn(text);
  if (found.length === 0) return { found };
  return { found, redacted: applyEdits(text, new Masker(MASKED_AT.secrets).editsOf(text)) };
}

async function inFile(file: File): Promise<Leaks<string>> {
  const upload = await readUpload(file);
  const found = leaksIn(upload?.text ?? '').map((leak) => ({ ...leak, range: undefined }));
  if (found.length === 0 || file.size > MAX_READ_BYTES) return { found };
  return { found, redacted: await upload?.masked(MASKED_AT.secrets) };
}

function inSeveral(files: NamedText[]): Leaks<string> {
  const checked = files.map(({ name, text }) => ({ name, ...inText(text) }));
  const found = checked.flatMap((file) => file.found.map((leak) => ({ ...leak, file: file.name })));
  const redacted = checked.flatMap(({ name, redacted: text }) =>
    text === undefined ? [] : { name, text },
  );
  return { found: shortlist(found), redacted };
}

answerWith((work: LeakQuestion) => {
  if (Array.isArray(work)) return inSeveral(work);
  return typeof work === 'string' ? inText(work) : inFile(work);
});
