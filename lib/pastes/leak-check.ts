import { setImmediate as nextTurn } from 'node:timers/promises';
import type { CreatedPaste, Visibility } from '@/lib/shared/api/api-types';
import {
  MAX_CREDENTIALS,
  type Secret,
  secretsIn,
  withLines,
} from '@/lib/shared/credentials/credentials';
import { decodeText } from '@/lib/shared/charsets/decode-text';
import { PastewellError } from '@/lib/shared/errors';
import { describeWarning, shortlist } from '@/lib/shared/credentials/warnings';

type Warnings = CreatedPaste['warnings'];

/** Other requests get a turn between slices. */
const SLICE_CHARACTERS = 64 * 1024;
/** Enough to recognise any credential that starts in a slice. */
const OVERLAP_CHARACTERS = 2048;
const NAMED_IN_A_REFUSAL = 3;

let lastTurn: Promise<unknown> = Promise.resolve();

/** All searches share one slice for each turn of the event loop, so many at once delay others no more than one. */
export const turnToSearch = () => (lastTurn = lastTurn.then(() => nextTurn()));

function* secretsInSlice(text: string, from: number): Generator<Secret> {
  const [offset, to] = [Math.max(0, from - OVERLAP_CHARACTERS), from + SLICE_CHARACTERS];
  for (const secret of secretsIn(text.slice(offset, to + OVERLAP_CHARACTERS))) {
    const [start, end] = [offset + secret.start, offset + secret.end];
    if (start >= from && start < to) yield { ...secret, start, end };
  }
}

export async function findLeaks(bytes: Uint8Array, charset: string): Promise<Warnings> {
  const text = decodeText(bytes, charset);
  let found: Secret[] = [];
  for (let from = 0; from < text.length; from += SLICE_CHARACTERS) {
    if (from > 0) await turnToSearch();
    found = shortlist([...found, ...shortlist(secretsInSlice(text, from))]);
    if (found.filter(({ likely }) => !likely).length === MAX_CREDENTIALS) break;
  }
  return withLines(text, found).map(({ kind, line, likely }) => ({
    kind,
    line,
    ...(likely && { likely }),
  }));
}

export function refusePublicLeaks(
  warnings: Warnings,
  visibility: Visibility,
  allowSecrets: boolean,
): void {
  const known = warnings.filter(({ likely }) => !likely);
  if (known.length === 0 || visibility !== 'public' || allowSecrets) return;
  const named = known.slice(0, NAMED_IN_A_REFUSAL).map(describeWarning).join(', ');
  throw new PastewellError(
    'secret_detected',
    `This public paste seems to hold a credential (${named}). Remove it, make the paste unlisted, or send allowSecrets=true.`,
    { warnings },
  );
}
