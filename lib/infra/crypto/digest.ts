import { createHmac, hash, randomBytes, timingSafeEqual } from 'node:crypto';

export function sha256Hex(data: string | Uint8Array): string {
  return hash('sha256', data);
}

/** The parts are encoded so that no two lists of them give the same message. */
export function hmac(key: string, ...parts: unknown[]): string {
  return createHmac('sha256', key).update(JSON.stringify(parts)).digest('base64url');
}

/** Compares in a time that says nothing of where, or in length whether, the two differ. */
export function sameSecret(a: string, b: string): boolean {
  return timingSafeEqual(Buffer.from(sha256Hex(a)), Buffer.from(sha256Hex(b)));
}

/** 256 random bits, safe in a URL, a header or a cookie. */
export function newToken(): string {
  return randomBytes(32).toString('base64url');
}
