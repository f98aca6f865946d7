import { setImmediate as nextTurn } from 'node:timers/promises';
import type { CreatedPaste, Visibility } from '@/lib/shared/api/api-types';
import { findCredentials, MAX_CREDENTIALS } from '@/lib/shared/credentials/credentials';
import { decodeText } from '@/lib/shared/charsets/decode-text';
import { PastewellError } from '@/lib/shared/errors';
import { lineBreakOf } from '@/lib/shared/charsets/line-break';
import { describeWarning } from '@/lib/shared/credentials/warnings';

type Warnings = CreatedPaste['warnings'];

/** Other requests get a turn after each slice. */
const SLICE_CHARACTERS = 64 * 1024;
/** Enough to recognise any credential that starts in a slice. */
const OVERLAP_CHARACTERS = 2048;
const NAMED_IN_A_REFUSAL = 3;

export async function findLeaks(bytes: Uint8Array, charset: string): Promise<Warnings> {
  const text = decodeText(bytes, charset);
  const lineBreak = lineBreakOf(text);
  const found: Warnings = [];
  let [line, nextBreak] = [1, text.indexOf(lineBreak)];

  for (
    let from = 0;
    from < text.length && found.length < MAX_CREDENTIALS;
    from += SLICE_CHARACTERS
  ) {
    if (from > 0) await nextTurn();
    const lead = Math.min(from, OVERLAP_CHARACTERS);
    const slice = text.slice(from - lead, from + SLICE_CHARACTERS + OVERLAP_CHARACTERS);
    for (const { kind, start } of findCredentials(slice)) {
      if (start < lead || start >= lead + SLICE_CHARACTERS) continue;
      for (; nextBreak >= 0 && nextBreak < from - lead + start; line++) {
        nextBreak = text.indexOf(lineBreak, nextBreak + 1);
      }
      found.push({ kind, line });
    }
  }
  return found.slice(0, MAX_CREDENTIALS);
}

export function refusePublicLeaks(
  warnings: Warnings,
  visibility: Visibility,
  allowSecrets: boolean,
): void {
  if (warnings.length === 0 || visibility !== 'public' || allowSecrets) return;
  const named = warnings.slice(0, NAMED_IN_A_REFUSAL).map(describeWarning).join(', ');
  throw new PastewellError(
    'secret_detected',
    `This public paste seems to hold a credential (${named}). Remove it, make the paste unlisted, or send allowSecrets=true.`,
    { warnings },
  );
}
