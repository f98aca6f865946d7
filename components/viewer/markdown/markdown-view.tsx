import type { Root } from 'hast';
import { toJsxRuntime } from 'hast-util-to-jsx-runtime';
import { type MouseEvent, useEffect, useMemo } from 'react';
import { Fragment, jsx, jsxs } from 'react/jsx-runtime';
import { useHash } from '../../browser/use-hash';
import { CodeBlock } from './code-block';
import { FileImage, FileLink } from './sibling-files';

function showTarget(fragment: string): void {
  const name = `user-content-${new URLSearchParams(`to=${fragment.slice(1)}`).get('to')}`;
  (document.getElementById(name) ?? document.getElementsByName(name)[0])?.scrollIntoView();
}

/** The address's fragment may hold the paste's key, so a link within the text must leave it be. */
function followWithinPage(event: MouseEvent): void {
  const href = (event.target as Element).closest('a')?.getAttribute('href');
  if (event.defaultPrevented || !href?.startsWith('#') || /[#&]file=/.test(href)) return;
  event.preventDefault();
  showTarget(href);
}

export function MarkdownView({ tree }: { tree: Root }) {
  const hash = useHash();
  useEffect(() => showTarget(hash), [hash]);
  const content = useMemo(
    () =>
      toJsxRuntime(tree, {
        Fragment,
        jsx,
        jsxs,
        tableCellAlignToStyle: false,
        components: { code: CodeBlock, a: FileLink, span: FileImage },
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
