import { Fragment, memo, startTransition, useEffect, useState } from 'react';
import { useHash } from '../../browser/use-hash';
import { drawPieces } from '../lines/draw-pieces';
import { CodeBlock } from '../markdown/code-block';
import { Markdown, showTarget } from '../markdown/markdown';
import type { Block, Content } from './blocks';
import './notebook.css';

function printed(text: string, runs: Uint32Array) {
  return Array.from(text.matchAll(/([^\n]*)(\n|$)/g), ({ 1: line = '', 2: ending, index }) => (
    <Fragment key={index}>
      {drawPieces({ text: line, offset: index, runs, canSetStyle: true })}
      {ending}
    </Fragment>
  ));
}

/** Whatever may scroll sideways takes the focus, or a keyboard could not scroll it. */
function draw(content: Content) {
  switch (content.kind) {
    case 'markdown':
    case 'html':
      return <Markdown tree={content.tree} />;
    case 'code':
      return (
        <pre tabIndex={0} translate="no">
          <CodeBlock className={`language-${content.language}`}>{content.text}</CodeBlock>
        </pre>
      );
    case 'text':
      return (
        <pre tabIndex={0} translate="no" className="lines" data-tone={content.tone}>
          {printed(content.text, Uint32Array.from(content.runs))}
        </pre>
      );
    case 'image':
      // eslint-disable-next-line @next/next/no-img-element -- Its bytes are in the paste.
      return <img src={content.src} alt={content.alt} width={content.width} decoding="async" />;
    case 'note':
      return <p>{content.text}</p>;
  }
}

const Part = memo(function Part({ json }: { json: string }) {
  return (
    <div className="notebook-part">
      {(JSON.parse(json) as Block[]).map((block, at) => (
        <div key={at} data-kind={block.kind} data-starts-cell={block.startsCell || undefined}>
          <span className="notebook-prompt">{block.prompt}</span>
          {draw(block)}
        </div>
      ))}
    </div>
  );
});

/** Its parts are added one at a time, so that a long notebook never holds up the page. */
export function NotebookView({ parts }: { parts: string[] }) {
  const [count, setCount] = useState(1);
  const isWhole = count >= parts.length;
  useEffect(() => {
    if (isWhole) return;
    const timer = setTimeout(() => startTransition(() => setCount(count + 1)));
    return () => clearTimeout(timer);
  }, [count, isWhole]);

  const hash = useHash();
  useEffect(() => {
    if (isWhole) showTarget(hash);
  }, [hash, isWhole]);

  return (
    <div
      role="region"
      aria-label="Notebook"
      aria-busy={!isWhole}
      tabIndex={0}
      className="reader min-h-0 flex-1 overflow-auto"
    >
      <article className="notebook">
        {parts.slice(0, count).map((json, at) => (
          <Part key={at} json={json} />
        ))}
      </article>
    </div>
  );
}
