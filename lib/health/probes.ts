import { withTimeLimit } from '@/lib/infra/async/time-limit';
import type { BlobStore } from '@/lib/infra/blobs/blob-store';
import type { Infrastructure } from '@/lib/infra/infrastructure';
import { errorCode } from '@/lib/infra/system-error';
import { SECOND } from '@/lib/shared/units/duration';

const ANSWER_WITHIN_MS = 3 * SECOND;

export type Probed<T> = { ok: true; value: T } | { ok: false; reason: string };

/** An error's message can quote a URL or a query, so only its code or name is given. */
function shortReason(error: unknown): string {
  const name = error instanceof Error ? error.name : '';
  if (name === 'Shed') return 'it keeps timing out';
  const code = errorCode(error) ?? name;
  return /^\w{1,40}$/.test(code) && code !== 'Error' ? code : 'it gave an error';
}

/** Asks services without ever waiting long, or throwing. */
export class Probes {
  private readonly running = new Map<string, Promise<unknown>>();

  constructor(private readonly withinMs = ANSWER_WITHIN_MS) {}

  /** A call that is still unanswered is shared, so that calls do not pile up on a frozen service. */
  async ask<T>(name: string, call: () => Promise<T>): Promise<Probed<T>> {
    const shared = this.running.get(name) ?? call().finally(() => this.running.delete(name));
    this.running.set(name, shared);
    const answer = (shared as Promise<T>).then(
      (value): Probed<T> => ({ ok: true, value }),
      (error: unknown): Probed<T> => ({ ok: false, reason: shortReason(error) }),
    );
    return withTimeLimit(this.withinMs, [], () => answer).catch(() => ({
      ok: false,
      reason: 'it did not answer in time',
    }));
  }
}

/** The cheapest read that shows a store to be there. An unmounted disk is an empty folder. */
export async function storeId(store: BlobStore): Promise<string> {
  const id = await store.readInstallationId();
  if (id !== null) return id;
  const message = 'The body store has no installation id. Is it mounted?';
  throw Object.assign(new Error(message), { code: 'ENOENT' });
}

/** Both stores answer. A full disk is still ready, since reads and deletes go on. */
export async function requireReady({ db, blobs }: Infrastructure): Promise<void> {
  await withTimeLimit(ANSWER_WITHIN_MS, [], () =>
    Promise.all([db.installationId(), storeId(blobs)]),
  );
}
