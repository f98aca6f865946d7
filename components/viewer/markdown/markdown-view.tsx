import type { Root } from 'hast';
import { toJsxRuntime } from 'hast-util-to-jsx-runtime';
import { type MouseEvent, useMemo } from 'react';
import { Fragment, jsx, jsxs } from 'react/jsx-runtime';
import { CodeBlock } from './code-block';

/** The address's fragment may hold the paste's key, so a link within the text must leave it be. */
function followWithinPage(event: MouseEvent): void {
  const href = (event.target as Element).closest('a')?.getAttribute('href');
  if (!href?.startsWith('#')) return;
  event.preventDefault();
  const name = `user-content-${new URLSearchParams(`to=${href.slice(1)}`).get('to')}`;
  (document.getElementById(name) ?? document.getElementsByName(name)[0])?.scrollIntoView();
}

export function MarkdownView({ tree }: { tree: Root }) {
  const content = useMemo(
    () =>
      toJsxRuntime(tree, {
        Fragment,
        jsx,
        jsxs,
        tableCellAlignToStyle: false,
        components: { code: CodeBlock },
      }),
    [tree],
  );
  return (
    <div role="region" aria-label="Rendered text" tabIndex={0} className="reader">
      <article className="markdown" onClick={followWithinPage}>
        {content}
      </article>
    </div>
  );
}
