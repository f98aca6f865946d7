import type { Text } from '@codemirror/state';
import { MINUTE } from '@/lib/shared/units/duration';
import { WorkerClient } from '../../browser/worker-client';
import { isText, namesOf, type Written } from '../files/written';
import { buildText } from '../text/contents';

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

export interface NamedText<Body = string> {
  name: string;
  text: Body;
}

export type LeakQuestion = string | File | NamedText[];

/** The same text or file, masked. Of several files, only those that changed. */
export type Redacted<Body = Text> = Body | File | NamedText<Body>[];

export interface Leaks<Body = Text> {
  found: Leak[];
  redacted?: Redacted<Body>;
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

/** A worker answers with strings, which the editor cannot take in quickly. */
export async function forEditor(redacted: Redacted<string>): Promise<Redacted> {
  if (redacted instanceof File) return redacted;
  if (typeof redacted === 'string') return buildText(redacted);
  const files = [];
  for (const { name, text } of redacted) files.push({ name, text: await buildText(text) });
  return files;
}

/** Null when the check could not be made. */
export async function checkForLeaks(
  work: Written | File,
  signal: AbortSignal,
): Promise<Leaks | null> {
  signal.throwIfAborted();
  const client = new WorkerClient<LeakQuestion, Leaks<string>>(startWorker);
  signal.addEventListener('abort', () => client.stop());
  const reply = await client.ask(questionOf(work), TIME_LIMIT_MS);
  client.stop();
  const answer = reply && 'answer' in reply ? reply.answer : null;
  const redacted = answer?.redacted ? await forEditor(answer.redacted) : undefined;
  signal.throwIfAborted();
  return answer && { found: answer.found, redacted };
}
