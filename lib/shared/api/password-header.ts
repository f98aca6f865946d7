export const PASSWORD_HEADER = 'X-Paste-Password';

/** A header holds bytes, one to a character. These are the password's UTF-8. */
export function encodePasswordHeader(password: string): string {
  return String.fromCharCode(...new TextEncoder().encode(password));
}
