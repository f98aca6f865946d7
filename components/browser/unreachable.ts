import { PastewellError } from '@/lib/shared/errors';

/** Apart from the rest of `api.ts`, which the page of a plain text does not load. */
export function unreachable(): PastewellError {
  return new PastewellError(
    'unavailable',
    'The server could not be reached. Check your connection and try again.',
  );
}
