import type { Root } from 'hast';
import { type Components, toJsxRuntime } from 'hast-util-to-jsx-runtime';
import { type MouseEvent, useMemo } from 'react';
import { Fragment, jsx, jsxs } from 'react/jsx-runtime';
import { Alert } from './alert';
import { CodeBlock } from './code-block';
import { Diagram } from './diagrams/diagram';
import { FileLink, OwnImage } from './links-and-images';
import { Formula } from './maths/formula';
import './markdown.css';

/** The last four are elements of our own, which the sanitiser lets no author write. */
const COMPONENTS = {
  code: CodeBlock,
  a: FileLink,
  alert: Alert,
  diagram: Diagram,
  formula: Formula,
  'own-image': OwnImage,
} as Partial<Components>;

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
        components: COMPONENTS,
      }),
    [tree],
  );
  return (
    <div className="markdown" onClick={followWithinPage}>
      {content}
    </div>
  );
}
