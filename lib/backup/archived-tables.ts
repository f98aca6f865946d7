// Every table is in one of these two lists, or tests/services/backup.test.ts fails.

import { RESCAN_MARKER } from '@/lib/abuse/rescan';

export interface ArchivedTable {
  /** The primary key, whose columns are all text. */
  key: string[];
  /** Which rows a backup takes. */
  only?: string;
  /** It has a foreign key to `users`, in `user_id`. */
  ofUser?: true;
}

/**
 * In the order in which they are read. A backup is no snapshot, so a row is read before the one
 * that it names: whatever a key, a report or a paste refers to existed by then, and is still to come.
 */
export const ARCHIVED_TABLES = {
  // Before the outbox, so that whatever it counts as queued is there, or done.
  markers: { key: ['name'], only: `name = '${RESCAN_MARKER}'` },
  outbox: { key: ['subject_id', 'id'] },
  // A key with no paste is a lease.
  idempotency_keys: { key: ['key_hash'], only: 'paste_id IS NOT NULL' },
  reports: { key: ['paste_id', 'id'] },
  pastes: { key: ['id'] },
  audit: { key: ['subject_id', 'id'] },
  // Foreign keys make these the exception: a restore needs the user first.
  users: { key: ['id'] },
  identities: { key: ['provider', 'subject'], ofUser: true },
  api_tokens: { key: ['id'], ofUser: true },
  request_links: { key: ['id'], ofUser: true },
  blocked_hashes: { key: ['sha256'] },
  sanctions: { key: ['subject', 'kind'] },
  daily_counts: { key: ['day', 'name'] },
} satisfies Record<string, ArchivedTable>;

export type TableName = keyof typeof ARCHIVED_TABLES;

export const TABLES_LEFT_OUT = {
  sessions: 'A restore would undo signing out.',
  one_time_links: 'A restore would let a used link work again.',
  job_leases: 'Their holders are not running on the target.',
  orphans: 'Their bodies are not in the archive.',
  search_entries: 'A job makes them again from the pastes.',
  fetch_counts: 'They describe the last hours of particular instances.',
  installation: 'The target keeps its own id, so nothing that Redis holds is taken for its.',
  _prisma_migrations: 'The target has its own schema.',
};

export function isArchivedTable(name: string): name is TableName {
  return Object.hasOwn(ARCHIVED_TABLES, name);
}
