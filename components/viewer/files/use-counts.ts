import { useEffect, useState } from 'react';
import { countOf, formatCount } from '@/lib/shared/units/count';
import { type Reply, WorkerClient } from '../../browser/worker-client';
import type { Several } from '../content';
import type { Query } from '../find/search';
import type { CountQuestion } from './count.worker';

const TIME_LIMIT_MS = 10_000;
/** A search that is replaced while it runs costs a new worker, so typing is waited out. */
const PAUSE_MS = 150;

// The bundler finds a worker by this exact form, and the test keeps it out of the server's bundle.
function startWorker(): Worker {
  if (typeof window === 'undefined') throw new Error('Workers run only in the browser.');
  else return new Worker(new URL('./count.worker.ts', import.meta.url));
}

function describe(reply: Reply<number[]> | null): string {
  if (!reply) return 'Searching the other files…';
  if ('failure' in reply) return 'The other files could not be searched';
  const found = reply.answer.filter((count) => count > 0);
  const total = found.reduce((sum, count) => sum + count, 0);
  return total === 0 ? '' : `${formatCount(total)} in ${countOf(found.length, 'file')}`;
}

/** How many matches each file has. `query` is null while nothing is sought. */
export function useCounts({ unpack }: Several, query: Query | null) {
  const [client] = useState(() => new WorkerClient<CountQuestion, number[]>(startWorker));
  const [done, setDone] = useState<{ query: Query; reply: Reply<number[]> }>();

  useEffect(() => {
    if (!query) return client.stop();
    let isCurrent = true;
    async function count(asked: Query): Promise<Reply<number[]> | null> {
      const files = await unpack();
      if (!isCurrent) return null;
      return client.ask({ query: asked, files: client.isWarm ? undefined : files }, TIME_LIMIT_MS);
    }
    const timer = setTimeout(async () => {
      const reply = await count(query).catch(() => ({ failure: '' }));
      if (reply && isCurrent) setDone({ query, reply });
    }, PAUSE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [client, unpack, query]);
  useEffect(() => () => client.stop(), [client]);

  const reply = done?.query === query ? done.reply : null;
  return { counts: reply && 'answer' in reply ? reply.answer : null, found: describe(reply) };
}
