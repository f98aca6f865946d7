import type { GoneReason } from './errors';
import type { Visibility } from './api-types';

export const REPORT_REASONS = [
  'malware',
  'phishing',
  'spam',
  'secret',
  'personal-data',
  'copyright',
  'other',
] as const;
export type ReportReason = (typeof REPORT_REASONS)[number];

/** A queue item lists this many of its reports, the newest, and only counts the rest. */
export const REPORTS_SHOWN = 20;

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

/** A visitor's report, or a scanner's finding. */
export interface Report {
  id: string;
  pasteId: string;
  /** `visitor`, or the name of a scanner. */
  source: string;
  /** A visitor's reason, or the rule that matched. */
  reason: string;
  /** A visitor's own words, or where a scanner found it. */
  details: string | null;
  createdAt: string;
  resolvedAt: string | null;
}

/** What a moderator may know of a paste without looking into it. */
export interface ModeratedPaste {
  id: string;
  url: string;
  state: 'live' | 'held' | 'uploading' | GoneReason;
  visibility: Visibility;
  burn: boolean;
  passwordProtected: boolean;
  encrypted: boolean;
  /** Null for a private, password or burn paste. */
  title: string | null;
  sha256: string | null;
  size: number;
  /** A username. */
  owner: string | null;
  /** Its creator's address is still known, as a hash, and so can be banned. */
  addressKnown: boolean;
  takedownReason: string | null;
  restorable: boolean;
  erased: boolean;
  createdAt: string;
  expiresAt: string | null;
  eraseAt: string | null;
}

export interface QueueItem {
  paste: ModeratedPaste;
  openReports: number;
  /** The newest 20: open ones in the queue, and all kinds in a lookup. */
  reports: Report[];
}

export interface Preview {
  title: string | null;
  sha256: string | null;
  /** One part of the text. Null for a binary file or an encrypted paste. */
  text: string | null;
  /** Counted from 1. */
  part: number;
  parts: number;
  /** More parts follow. */
  truncated: boolean;
  /** Set for an image that is safe to show, whose bytes are a call of their own. */
  imageType: string | null;
}

export interface AuditItem {
  id: string;
  at: string;
  /** A paste's id, a user's id, a blocked hash, or `blocklist` or `bans`. */
  subject: string;
  action: string;
  /** A username, or in brackets the part of the system that acted. */
  actor: string;
  detail: string | null;
}

export interface AddressBan {
  id: string;
  reason: string;
  actor: string;
  until: string;
}

export interface BusyPaste {
  paste: ModeratedPaste;
  /** From the origin, in this hour and the one before. */
  fetches: number;
  /** An estimate. */
  addresses: number;
  /** Small, and fetched again and again by many addresses, as a botnet's orders are. */
  polled: boolean;
}

export interface Overview {
  /** The last 14 days in UTC, oldest first. `backlog` is the pastes in the queue at the day's end. */
  days: { day: string; creates: number; takedowns: number; backlog: number }[];
  /** Scanning is over 10 minutes behind, so anonymous pastes are being held. */
  scansBehind: boolean;
  busiest: BusyPaste[];
}

export interface ImportCounts {
  added: number;
  alreadyBlocked: number;
  /** Lines that do not start with a SHA-256, comments and blank lines aside. */
  skipped: number;
  firstSkippedLine: number | null;
}

export interface OwnTakedown {
  id: string;
  title: string | null;
  reason: string;
  legal: boolean;
  at: string;
}

export interface DeadLetter {
  id: string;
  topic: string;
  /** As in the log. */
  paste: string;
  attempts: number;
  lastError: string | null;
  createdAt: string;
  deadAt: string;
}
