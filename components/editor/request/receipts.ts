// What this browser has sent through request links. It is kept apart from the browser's own pastes,
// which are listed and can be claimed, and it holds no text or name of what was sent.
import type { Deletable } from '@/lib/shared/paste/delete-link';
import { guarded } from '../../browser/guarded';

const PREFIX = 'pastewell:sent:';

export interface Receipt extends Deletable {
  requestId: string;
  /** The username of whoever it went to. */
  owner: string;
  /** In bytes. It is what tells two that were sent in one minute apart. */
  size: number;
  sentAt: string;
  expiresAt: string | null;
}

export function keepReceipt(receipt: Receipt): void {
  guarded(() => localStorage.setItem(PREFIX + receipt.id, JSON.stringify(receipt)), undefined);
}

export function dropReceipt(id: string): void {
  guarded(() => localStorage.removeItem(PREFIX + id), undefined);
}

export function findReceipt(id: string): Receipt | null {
  return guarded(() => JSON.parse(localStorage.getItem(PREFIX + id) ?? 'null'), null);
}

/** Newest first. Those of any link that have expired are dropped on the way. */
export function receiptsOf(requestId: string, now: number): Receipt[] {
  const keys = guarded(() => Object.keys(localStorage), []).filter((key) => key.startsWith(PREFIX));
  const all = keys.flatMap((key) => findReceipt(key.slice(PREFIX.length)) ?? []);
  const expired = ({ expiresAt }: Receipt) => expiresAt !== null && Date.parse(expiresAt) <= now;
  for (const receipt of all.filter(expired)) dropReceipt(receipt.id);
  return all
    .filter((receipt) => receipt.requestId === requestId && !expired(receipt))
    .sort((a, b) => Date.parse(b.sentAt) - Date.parse(a.sentAt));
}
