// Whatever would alarm a scanner is put together at run time, so that no file here does.
import { createHash } from 'node:crypto';

const BASE62 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';

export function seededBytes(length, seed = 0) {
  return createHash('shake256', { outputLength: length }).update(`${seed} ${length}`).digest();
}

export function randomText(length, alphabet = BASE62, seed = 0) {
  return Array.from(seededBytes(length, seed), (byte) => alphabet[byte % alphabet.length]).join('');
}

export const EICAR = [
  'X5O!P%@AP[4\\PZX54(P^)7CC)7}',
  ['EICAR', 'STANDARD', 'ANTIVIRUS', 'TEST', 'FILE!'].join('-'),
  'H+H*',
].join('$');

export const GITHUB_TOKEN = `ghp_${randomText(36)}`;
