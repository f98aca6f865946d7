import type { Root } from 'hast';
import { askOnce } from '../workers/ask-once';
import { MarkdownView } from './markdown-view';

const LONGEST = 500_000;

// The bundler finds a worker by this exact form, and the test keeps it out of the server's bundle.
function startWorker(): Worker {
  if (typeof window === 'undefined') throw new Error('Workers run only in the browser.');
  else return new Worker(new URL('./markdown.worker.ts', import.meta.url));
}

export async function makeDocument(text: string) {
  if (text.length > LONGEST) throw new Error('It is too long to render.');
  return <MarkdownView tree={await askOnce<string, Root>(startWorker, text)} />;
}
