import { useEffect, useEffectEvent, useState } from 'react';
import type { Reply } from '../../browser/worker-client';
import { Asker } from './asker';
import { startWorker } from './start';

/** Has a worker answer a question about a text, and again whenever either changes. */
export function useAnswers<Question, Answer>(
  name: 'find' | 'problems',
  text: string | undefined,
  question: Question | null,
  onReply: (reply: Reply<Answer>, question: Question) => void,
): void {
  const [asker] = useState(() => new Asker<Question, Answer>(() => startWorker(name)));
  const hear = useEffectEvent(onReply);
  useEffect(() => {
    if (text === undefined || !question) asker.stop();
    else asker.ask({ text, question, hear: (reply) => hear(reply, question) });
  }, [asker, text, question]);
  useEffect(() => () => asker.stop(), [asker]);
}
