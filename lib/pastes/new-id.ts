import { randomInt } from 'node:crypto';

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
const BASE62 = `${LETTERS}0123456789`;

const pick = (alphabet: string) => alphabet.charAt(randomInt(alphabet.length));

/** Eight characters where anyone may know the link, and sixteen (95 bits) where it is a secret. */
export function newPasteId(plainPublic: boolean): string {
  let id = pick(LETTERS);
  while (id.length < (plainPublic ? 8 : 16)) id += pick(BASE62);
  // Routes are lower-case words, so this also keeps clear of any that a later release adds.
  return /^[a-z]+$/.test(id) ? newPasteId(plainPublic) : id;
}
