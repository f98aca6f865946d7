import type { EditorState } from '@codemirror/state';
import { MINUTE } from '@/lib/shared/units/duration';
import { WorkerClient } from '../../browser/worker-client';

const TIME_LIMIT_MS = MINUTE;

/** One that the server found has only its kind and line. */
export interface Leak {
  kind: string;
  line: number;
  excerpt?: string;
  /** Where it is in the editor. */
  range?: { anchor: number; head: number };
}

export interface Leaks {
  found: Leak[];
  /** The same text or file without them. */
  redacted?: string | File;
  /** The redacted file is UTF-8, and the original was not. */
  recodes?: boolean;
}

// The bundler finds a worker by this exact form, and the test keeps it out of the server's bundle.
function startWorker(): Worker {
  if (typeof window === 'undefined') throw new Error('Workers run only in the browser.');
  else return new Worker(new URL('./leaks.worker.ts', import.meta.url));
}

/** Null when the check could not be made. */
export async function checkForLeaks(
  work: EditorState | File,
  signal: AbortSignal,
): Promise<Leaks | null> {
  signal.throwIfAborted();
  const client = new WorkerClient<string | File, Leaks>(startWorker);
  signal.addEventListener('abort', () => client.stop());
  const reply = await client.ask(work instanceof File ? work : work.doc.toString(), TIME_LIMIT_MS);
  client.stop();
  signal.throwIfAborted();
  return reply && 'answer' in reply ? reply.answer : null;
}
