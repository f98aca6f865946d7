import { startTransition, useEffect, useRef, useState } from 'react';
import { COMPARE_LIMIT_MS } from '@/lib/shared/compare/changed-lines';
import type { PasteFile } from '@/lib/shared/files/zip';
import { WorkerClient } from '../../browser/worker-client';
import type { Batch, CompareQuestion } from './compare.worker';

/** The worker keeps to the limit by itself. This is for one that has hung. */
const TIME_LIMIT_MS = 4 * COMPARE_LIMIT_MS;

// The bundler finds a worker by this exact form, and the test keeps it out of the server's bundle.
function startWorker(): Worker {
  if (typeof window === 'undefined') throw new Error('Workers run only in the browser.');
  else return new Worker(new URL('./compare.worker.ts', import.meta.url));
}

/** The rows come a batch at a time. For other files or settings, mount it again. */
export function useComparison(before: PasteFile[], after: PasteFile[], ignoresWhitespace: boolean) {
  const [batches, setBatches] = useState<Batch[]>([]);
  const [failure, setFailure] = useState<string | null>(null);
  const askForMore = useRef(() => {});

  useEffect(() => {
    const client = new WorkerClient<CompareQuestion, Batch>(startWorker);
    async function ask(question: CompareQuestion): Promise<void> {
      const reply = await client.ask(question, TIME_LIMIT_MS);
      if (!reply) return;
      if ('failure' in reply) setFailure(reply.failure);
      else startTransition(() => setBatches((earlier) => [...earlier, reply.answer]));
    }
    askForMore.current = () => void (client.isWarm && ask('more'));
    void ask({ before, after, ignoresWhitespace });
    return () => client.stop();
  }, [before, after, ignoresWhitespace]);

  return { batches, failure, more: () => askForMore.current() };
}
