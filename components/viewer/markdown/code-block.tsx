import { type ComponentProps, Fragment, useEffect, useState } from 'react';
import { findLanguage } from '@/lib/shared/languages/languages';
import { hasGrammar } from '../colour/use-colours';
import type { Tokens } from '../colour/token-kinds';
import type { Block } from '../colour/tokenize';
import { drawPieces } from '../lines/draw-pieces';
import { startWorker } from '../workers/start';
import { WorkerClient } from '../../browser/worker-client';

const TIME_LIMIT_MS = 30_000;
const LONGEST_COLOURED = 20_000;

const client = new WorkerClient<Block, Tokens[]>(() => startWorker('colour'));
/** The blocks of a document take turns with one worker. */
let queue: Promise<unknown> = Promise.resolve();

export function CodeBlock({ className, children }: ComponentProps<'code'>) {
  const [tokens, setTokens] = useState<Tokens[]>([]);
  const language = findLanguage(className?.replace('language-', '') ?? '');
  const text = typeof children === 'string' ? children : null;

  useEffect(() => {
    if (!language || !hasGrammar(language) || !text || text.length > LONGEST_COLOURED) return;
    let isWanted = true;
    queue = queue.then(async () => {
      const block = { language, index: 0, lines: text.split('\n') };
      const reply = isWanted ? await client.ask(block, TIME_LIMIT_MS) : null;
      if (reply && 'answer' in reply) setTokens(reply.answer);
    });
    return () => void (isWanted = false);
  }, [language, text]);

  if (text === null) return <code dir="ltr">{children}</code>;
  return (
    <code dir="ltr">
      {text.split('\n').map((line, index) => (
        <Fragment key={index}>
          {index > 0 && '\n'}
          {drawPieces({ text: line, offset: 0, tokens: tokens[index] })}
        </Fragment>
      ))}
    </code>
  );
}
