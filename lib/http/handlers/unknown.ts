import { PastewellError } from '@/lib/shared/errors';
import { route } from '../route';

export function noSuchCall(): never {
  throw new PastewellError(
    'not_found',
    'The API has no such call. Pastes are under /api/v1/pastes.',
  );
}

export const unknownApiRoute = route('api', {
  GET: noSuchCall,
  POST: noSuchCall,
  PUT: noSuchCall,
  PATCH: noSuchCall,
  DELETE: noSuchCall,
});
