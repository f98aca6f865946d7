import { PastewellError } from '@/lib/shared/errors';
import { route } from '../route';

function unknown(): never {
  throw new PastewellError(
    'not_found',
    'The API has no such call. Pastes are under /api/v1/pastes.',
  );
}

export const unknownApiRoute = route('api', {
  GET: unknown,
  POST: unknown,
  PUT: unknown,
  PATCH: unknown,
  DELETE: unknown,
});
