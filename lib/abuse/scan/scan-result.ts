/** Confirmed takes a paste down; suspicious only shows it to a moderator. */
export type Verdict = 'confirmed' | 'suspicious';

export type Encoding = 'base64' | 'hex' | 'gzip' | 'zlib' | 'utf-16' | 'utf-32';

/** Holds nothing that was pasted, so it is safe to store and to log. */
export interface Finding {
  scanner: string;
  rule: string;
  verdict: Verdict;
  /** Which of several files, from 1. Its name could be guarded. */
  file?: number;
  /** In the paste or the file, from 1. For something that was decoded, where its blob starts. */
  line?: number;
  /** What was decoded to reach it, outermost first. */
  layers?: Encoding[];
}

export interface ScanResult {
  /** One for each rule that matched, confirmed ones first. */
  findings: Finding[];
  /** Pasted text, for reputation services: not to be stored or logged. */
  links: string[];
  /** A bound was reached, so part of the paste was not looked at. */
  cutShort: boolean;
}
