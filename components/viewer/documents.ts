import type { ReactElement } from 'react';
import type { DocumentView } from './views';

interface DocumentModule {
  /** Rejects with a sentence for the reader, who is then shown the source. */
  makeDocument(text: string, language: string): Promise<ReactElement>;
}

const MODULES: Record<DocumentView, () => Promise<DocumentModule>> = {
  markdown: () => import('./markdown/markdown-document'),
  table: () => import('./table/table-document'),
  notebook: () => import('./notebook/notebook-document'),
};

export async function makeDocument(view: DocumentView, text: string, language: string) {
  return (await MODULES[view]()).makeDocument(text, language);
}
