/** Storage throws when it is full or switched off, and what it holds may have been edited. */
export function guarded<T>(action: () => T, fallback: T): T {
  try {
    return action();
  } catch {
    return fallback;
  }
}
