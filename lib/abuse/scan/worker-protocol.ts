import type { RuleFile } from './rule-files';
import type { ScanResult } from './scan-result';

export interface WorkerOptions {
  ruleFiles: RuleFile[];
  ownHosts: string[];
}

/** The worker's first message. */
export interface Started {
  badRule?: string;
}

export interface ScanRequest {
  bytes: Uint8Array;
  /** Null for a binary file; undefined if unknown. */
  charset: string | null | undefined;
  gzipped?: boolean;
  share?: number;
}

export interface ScanReply {
  result: ScanResult;
  /** The thread holds memory that only its end gives back. */
  wornOut: boolean;
}
