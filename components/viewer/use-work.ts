import { startTransition, useEffect, useState } from 'react';
import { failureMessage } from './failure-message';

type Work<Value> = () => Promise<Value>;

/** Runs some work when it is first wanted, and keeps the outcome for as long as it is that work. */
export function useWork<Value>(work: Work<Value> | null, isWanted = true) {
  const [done, setDone] = useState<{ work: Work<Value>; value?: Value; failure?: string }>();
  const outcome = done?.work === work ? done : undefined;
  const isDue = isWanted && !outcome;

  useEffect(() => {
    if (!work || !isDue) return;
    let isCurrent = true;
    // In a task of its own: a download begun while React still draws takes the CPU from it.
    const timer = setTimeout(() =>
      work().then(
        // As a transition, drawing it is not all one task.
        (value) => isCurrent && startTransition(() => setDone({ work, value })),
        (error: unknown) => isCurrent && setDone({ work, failure: failureMessage(error) }),
      ),
    );
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [work, isDue]);

  return {
    value: outcome?.value,
    /** The same, or until there is an outcome, the value of the work before. */
    latest: done?.value,
    failure: outcome?.failure,
    retry: () => setDone(undefined),
  };
}
