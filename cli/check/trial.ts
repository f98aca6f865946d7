import type { Config } from '@/lib/infra/config/config';
import type { Logger } from '@/lib/infra/log/log';

export interface Outcome {
  /** What was tried, or found. It is printed when nothing is wrong. */
  note: string;
  problems?: string[];
  warnings?: string[];
}

/** One service's part of `pastewell check`. What it throws is reported as its one problem. */
export interface Trial {
  name: string;
  run(signal: AbortSignal): Promise<Outcome>;
}

export interface Site {
  config: Config;
  log: Logger;
  /** Where to send a test mail. */
  mailTo?: string;
}

/** Keeps the sentences whose conditions hold. */
export const those = (...sentences: (string | false | null | undefined)[]) =>
  sentences.filter((sentence) => typeof sentence === 'string');
