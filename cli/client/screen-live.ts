// What `screen` does for a whole input, for one that cannot wait for an answer.
import { describeWarning } from '@/lib/shared/credentials/warnings';
import { describeCounts } from '@/lib/shared/redaction/levels';
import { type PassingSecret, StreamRedactor } from '@/lib/shared/redaction/stream-redactor';
import { SECOND } from '@/lib/shared/units/duration';
import type { Backlog } from './backlog';
import type { PasteFlags } from './paste';
import { say } from './terminal';

/** After this long a pause, an unfinished line such as a prompt is sent too. */
const PAUSE_MS = SECOND;
const MOST_WARNINGS = 10;

/** Adds the input to the backlog, masked as the flags say, and names the credentials that stay. */
export function screenInto(backlog: Backlog, { redact, allowSecrets, charset }: PasteFlags) {
  let warnings = 0;
  function onSecret(secret: PassingSecret): void {
    if (++warnings > MOST_WARNINGS + 1) return;
    if (warnings > MOST_WARNINGS) return say('The input seems to hold more credentials.');
    const advice = ` Readers can see it. Use --redact${redact ? '=all' : ''} to mask credentials.`;
    say(
      `The input seems to hold a credential: ${describeWarning(secret)}.${warnings === 1 ? advice : ''}`,
    );
  }
  const options = { charset, onSecret: allowSecrets ? undefined : onSecret };
  const redactor = new StreamRedactor(redact ?? 'none', options);
  const pause = setTimeout(() => backlog.add(redactor.flush()), PAUSE_MS).unref();

  return {
    add(chunk: Uint8Array): void {
      if (backlog.isComplete) return;
      backlog.add(redactor.push(chunk));
      pause.refresh();
    },
    end(): void {
      if (backlog.endedAt !== null) return;
      clearTimeout(pause);
      backlog.add(redactor.end());
      backlog.end();
      if (redact) say(`Masked in the input: ${describeCounts(redactor.counts)}`);
    },
  };
}
