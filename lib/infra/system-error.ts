/** The `ENOENT` or the like of a failed system call. */
export function errorCode(error: unknown): string | undefined {
  const code: unknown = error instanceof Error && 'code' in error ? error.code : undefined;
  return typeof code === 'string' ? code : undefined;
}

/** For a `catch` where a missing file is an answer and any other failure is not. */
export function nullIfMissing(error: unknown): null {
  if (errorCode(error) === 'ENOENT') return null;
  throw error;
}

/** A few words on why a connection failed. Node gives no message when every address of a name did. */
export function reasonOf(error: unknown): string {
  return (error instanceof Error && error.message) || (errorCode(error) ?? String(error));
}
