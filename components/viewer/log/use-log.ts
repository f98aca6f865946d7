import { type ReactNode, useMemo, useState } from 'react';
import type { Reply } from '../../browser/worker-client';
import type { Action } from '../controls/action';
import type { RowExtras } from '../lines/row';
import type { RowList } from '../lines/row-list';
import type { Problems } from '../problems/find-problems';
import type { ProblemsQuestion } from '../problems/problems.worker';
import type { Sheet } from '../text/sheet';
import { useWork } from '../use-work';
import { LOGS, type View } from '../views';
import { useAnswers } from '../workers/use-answers';

/** What a log's problems and groups add to the rest of the viewer. */
export interface Outline {
  /** The rows that are in no folded group, or null if that is all of them. */
  unfolded: Uint32Array | null;
  /** Unfolds whatever hides these rows. */
  reveal(first: number, last?: number): void;
  extrasOf(row: number): RowExtras | undefined;
  marksBeside(list: RowList): ReactNode;
  actions: Action[];
}

/** Rows in one view's text mean nothing in another's. */
type Question = ProblemsQuestion & { view: View };

const loadTools = () => import('./log-tools');

/**
 * Looks for problems in a worker, and fetches the tools only for a text that has problems or
 * groups. `sheet` is null while it is on its way. As it grows, the last problems stay until the next.
 */
export function useLog(sheet: Sheet | null, view: View, language: string) {
  const isLog = view === 'terminal' || language === 'jsonl' || LOGS.has(language);
  const question = useMemo(
    () => (isLog || view === 'source' ? { view, mayBeCode: !isLog } : null),
    [isLog, view],
  );
  const [found, setFound] = useState<{ asked: Question; reply: Reply<Problems> }>();
  useAnswers<Question, Problems>('problems', sheet?.text, question, (reply, asked) =>
    setFound({ asked, reply }),
  );

  const reply = sheet && found?.asked.view === question?.view ? found?.reply : undefined;
  const problems = reply && 'answer' in reply ? reply.answer : null;
  const failure = isLog && reply && 'failure' in reply ? reply.failure : null;
  const isWanted = Boolean(
    failure || problems?.errors.length || problems?.warnings.length || sheet?.groups?.length,
  );
  const tools = useWork(loadTools, isWanted).value;
  const [outline, setOutline] = useState<Outline | null>(null);
  return { LogTools: reply && tools?.LogTools, problems, failure, outline, setOutline };
}
