import { WorkerClient } from '../../browser/worker-client';
import { Arranger } from './arranger';
import type { Arrangement } from './table';
import { TableView } from './table-view';
import type { TableAnswer, TableQuestion } from './table.worker';

const TIME_LIMIT_MS = 30_000;
/** A worker holds its own copy of the table, and nothing says when a document is dropped. */
const IDLE_MS = 60_000;

// The bundler finds a worker by this exact form, and the test keeps it out of the server's bundle.
function startWorker(): Worker {
  if (typeof window === 'undefined') throw new Error('Workers run only in the browser.');
  else return new Worker(new URL('./table.worker.ts', import.meta.url));
}

export async function makeDocument(text: string, language: string) {
  const client = new WorkerClient<TableQuestion, TableAnswer>(startWorker);
  let idle: ReturnType<typeof setTimeout> | undefined;

  async function ask(arrangement?: Arrangement): Promise<TableAnswer> {
    clearTimeout(idle);
    const source = client.isWarm ? undefined : { text, language };
    const reply = await client.ask({ source, arrangement }, TIME_LIMIT_MS);
    if (!reply || 'failure' in reply) {
      client.stop();
      throw new Error(reply?.failure);
    }
    idle = setTimeout(() => client.stop(), IDLE_MS);
    return reply.answer;
  }

  const { table, rows } = await ask();
  if (!table) throw new Error('It could not be read as a table.');
  const arranger = new Arranger(table, rows, async (wanted) => (await ask(wanted)).rows);
  return <TableView key={arranger.id} arranger={arranger} />;
}
