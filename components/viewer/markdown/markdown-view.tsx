import type { Root } from 'hast';
import { useEffect } from 'react';
import { useHash } from '../../browser/use-hash';
import { Markdown, showTarget } from './markdown';

export function MarkdownView({ tree }: { tree: Root }) {
  const hash = useHash();
  useEffect(() => showTarget(hash), [hash]);
  return (
    <div
      role="region"
      aria-label="Rendered text"
      tabIndex={0}
      className="reader min-h-0 flex-1 overflow-auto"
    >
      <article className="mx-auto max-w-200 px-5 pt-8 pb-16 print:max-w-none print:p-0">
        <Markdown tree={tree} />
      </article>
    </div>
  );
}
