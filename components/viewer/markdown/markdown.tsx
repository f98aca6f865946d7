import type { Root } from 'hast';
import { toJsxRuntime } from 'hast-util-to-jsx-runtime';
import { type MouseEvent, useMemo } from 'react';
import { Fragment, jsx, jsxs } from 'react/jsx-runtime';
import { CodeBlock } from './code-block';
import { FileImage, FileLink } from './sibling-files';
import './markdown.css';

export function showTarget(fragment: string): void {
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

/** Draws a tree that `renderMarkdown` made. */
export function Markdown({ tree }: { tree: Root }) {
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
    <div className="markdown" onClick={followWithinPage}>
      {content}
    </div>
  );
}
