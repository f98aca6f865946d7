import { MINUTE } from '@/lib/shared/units/duration';
import { WorkerClient } from '../../browser/worker-client';
import { isText, namesOf, type Written } from '../files/written';

export const TIME_LIMIT_MS = MINUTE;

/** One that the server found has only its kind and line. */
export interface Leak {
  kind: string;
  line: number;
  /** It has no provider's form, and only looks like a secret. */
  likely?: true;
  /** Its name, among several. */
  file?: string;
  excerpt?: string;
  /** Where it is in the editor. */
  range?: { anchor: number; head: number };
}

export interface NamedText {
  name: string;
  text: string;
}

export type LeakQuestion = string | File | NamedText[];

/** The same text or file, masked. Of several files, only those that changed. */
export type Redacted = string | File | NamedText[];

export interface Leaks {
  found: Leak[];
  redacted?: Redacted;
}

// The bundler finds a worker by this exact form, and the test keeps it out of the server's bundle.
function startWorker(): Worker {
  if (typeof window === 'undefined') throw new Error('Workers run only in the browser.');
  else return new Worker(new URL('./leaks.worker.ts', import.meta.url));
}

export function questionOf(work: Written | File): LeakQuestion {
  if (work instanceof File) return work;
  if (isText(work)) return work.doc.toString();
  const names = namesOf(work);
  return work.flatMap(({ body }, at) =>
    isText(body) ? { name: names[at] ?? '', text: body.doc.toString() } : [],
  );
}

/** Null when the check could not be made. */
export async function checkForLeaks(
  work: Written | File,
  signal: AbortSignal,
): Promise<Leaks | null> {
  signal.throwIfAborted();
  const client = new WorkerClient<LeakQuestion, Leaks>(startWorker);
  signal.addEventListener('abort', () => client.stop());
  const reply = await client.ask(questionOf(work), TIME_LIMIT_MS);
  client.stop();
  signal.throwIfAborted();
  return reply && 'answer' in reply ? reply.answer : null;
}
