/**
 * Gives `work` a signal that aborts after `ms`, or with any of `others`, and stops waiting then,
 * whether or not the work heeds it.
 */
export async function withTimeLimit<T>(
  ms: number,
  others: AbortSignal[],
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  for (const other of others) other.throwIfAborted();
  const limit = new AbortController();
  const stop = () => limit.abort(new Error('The work was stopped.'));
  const timer = setTimeout(() => limit.abort(new Error(`The work ran past ${ms} ms.`)), ms);
  for (const other of others) other.addEventListener('abort', stop);
  try {
    return await new Promise<T>((resolve, reject) => {
      limit.signal.addEventListener('abort', () => reject(limit.signal.reason));
      work(limit.signal).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    for (const other of others) other.removeEventListener('abort', stop);
  }
}
