import { useEffect, useState } from 'react';
import { NOT_LOADED } from '../../../browser/not-loaded';
import type { Reply } from '../../../browser/worker-client';
import { CodeBlock } from '../code-block';
import { drawInSandbox, type Drawing, type Picture } from './sandbox';

const MOST_ON_A_PAGE = 50;
const TOO_MANY = { failure: `A page draws only its first ${MOST_ON_A_PAGE}.` };
/** A wide diagram shrinks only while its labels can be read, and then scrolls. */
const LEAST_SCALE = 0.6;

let onPage = 0;
let queue: Promise<unknown> = Promise.resolve();
/** The latest, by their source, since a preview is made again as its text is typed. */
const drawn = new Map<string, Reply<Drawing>>();

function useDrawing(source: string) {
  const [attempt, setAttempt] = useState(0);
  const [outcome, setOutcome] = useState<{ source: string; reply: Reply<Drawing> }>();
  useEffect(() => {
    const isTooMany = ++onPage > MOST_ON_A_PAGE;
    let isWanted = true;
    queue = queue.then(async () => {
      if (!isWanted) return;
      const reply = isTooMany ? TOO_MANY : (drawn.get(source) ?? (await drawInSandbox(source)));
      if ('answer' in reply) drawn.set(source, reply);
      for (const old of [...drawn.keys()].slice(0, -MOST_ON_A_PAGE)) drawn.delete(old);
      if (isWanted) setOutcome({ source, reply });
    });
    return () => {
      isWanted = false;
      onPage--;
    };
  }, [source, attempt]);

  function retry(): void {
    setOutcome(undefined);
    setAttempt(attempt + 1);
  }
  return { reply: outcome?.source === source ? outcome.reply : drawn.get(source), retry };
}

/**
 * As an image, an SVG runs nothing, fetches nothing and has no links. A blob's address would give it
 * this site's origin if it were opened in a tab.
 */
function Svg({ picture, ...props }: { picture: Picture; alt: string; className: string }) {
  const { svg, width, height } = picture;
  const src = `data:image/svg+xml,${encodeURIComponent(svg.toWellFormed())}`;
  const style = { minWidth: width * LEAST_SCALE };
  // eslint-disable-next-line @next/next/no-img-element, jsx-a11y/alt-text -- It is made here, and `props` has its text.
  return <img {...props} {...{ src, width, height, style }} />;
}

export function Diagram({ source }: { source: string }) {
  const { reply, retry } = useDrawing(source);
  if (!reply) return <p className="drawing">Drawing a diagram…</p>;
  if ('failure' in reply) {
    return (
      <div className="unrendered">
        <pre dir="ltr" tabIndex={0}>
          <CodeBlock>{source}</CodeBlock>
        </pre>
        <small>
          This diagram could not be drawn. {reply.failure}{' '}
          {reply.failure === NOT_LOADED && (
            <button type="button" className="cursor-pointer font-medium underline" onClick={retry}>
              Try again
            </button>
          )}
        </small>
      </div>
    );
  }

  const [light, dark] = reply.answer;
  const alt = `Diagram: ${source.trim()}`;
  // A theme that the author chose needs the background that it was made for.
  const paper = /theme\W+[\w-]*dark/.test(source) ? 'on-dark' : 'on-light';
  return (
    <div className="diagram" dir="ltr" tabIndex={0}>
      {light.svg === dark.svg ? (
        <Svg picture={light} alt={alt} className={paper} />
      ) : (
        <>
          <Svg picture={light} alt={alt} className="dark:hidden" />
          <Svg picture={dark} alt={alt} className="hidden dark:block" />
        </>
      )}
    </div>
  );
}
