import { askOnce } from '../workers/ask-once';
import { NotebookView } from './notebook-view';

// The bundler finds a worker by this exact form, and the test keeps it out of the server's bundle.
function startWorker(): Worker {
  if (typeof window === 'undefined') throw new Error('Workers run only in the browser.');
  else return new Worker(new URL('./notebook.worker.ts', import.meta.url));
}

export async function makeDocument(text: string) {
  return <NotebookView parts={await askOnce<string, string[]>(startWorker, text)} />;
}
