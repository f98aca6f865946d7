import { PastewellError } from '../errors';
import { MAX_PASSWORD_BYTES } from '../limits';

const isBlank = (character: string | undefined) => character === ' ' || character === '\t';

function refuse(detail: string): never {
  throw new PastewellError('invalid_request', detail, { field: 'password' });
}

/**
 * The password that a form's field stands for, or null when it was left empty. Readers send theirs
 * in a header, and HTTP strips the spaces around a header's value, so those cannot be part of one.
 */
export function typedPassword(typed: string): string | null {
  if (typed === '') return null;
  let [from, to] = [0, typed.length];
  while (isBlank(typed[from])) from++;
  while (to > from && isBlank(typed[to - 1])) to--;
  const password = typed.slice(from, to);

  if (password === '') refuse('The password is only spaces. Type another, or clear it.');
  if (new TextEncoder().encode(password).length > MAX_PASSWORD_BYTES) {
    refuse(`The password is longer than ${MAX_PASSWORD_BYTES} bytes. Shorten it.`);
  }
  if (/[\0-\x08\n-\x1f\x7f]/.test(password)) {
    refuse(
      'The password contains a control character, which a reader could not type. Choose another.',
    );
  }
  return password;
}
