// Carries a new paste's link and delete token from the form's POST to the share page. A cookie
// keeps them out of addresses, history and logs, and any instance can answer the second request.
import { randomBytes } from 'node:crypto';
import { serialize as serializeCookie } from 'cookie';
import { z } from 'zod';
import type { Config } from '@/lib/infra/config/config';
import { isPasteId } from '@/lib/shared/paste/paste-id';
import { sessionCookie } from '../authenticate';
import { plainText } from '../responses';

export const RECEIPT_COOKIE = 'pastewell-receipt';
export const RECEIPT_MINUTES = 10;

const receiptSchema = z.object({
  id: z.string().refine(isPasteId),
  // It is shown inside a shell command.
  deleteToken: z.string().regex(/^[\w-]+$/),
  title: z.string().nullable(),
  createdAt: z.iso.datetime(),
  expiresAt: z.iso.datetime().nullable(),
  burn: z.boolean(),
  maxViews: z.int().min(1).optional(),
  passwordProtected: z.boolean(),
  owned: z.boolean(),
  isPrivate: z.boolean(),
  isForMembers: z.boolean().optional(),
  isLockedOut: z.boolean().optional(),
  /** Where the first few credentials are. */
  warnings: z.array(z.string()).default([]),
});

export type Receipt = z.infer<typeof receiptSchema>;

/** Each receipt has a path of its own, so two tabs each keep theirs. */
export function redirectToReceipt(config: Config, receipt: Receipt): Response {
  const path = `/share/${randomBytes(6).toString('hex')}`;
  const value = Buffer.from(JSON.stringify(receipt)).toString('base64url');
  const options = { ...sessionCookie(config).options, path, maxAge: RECEIPT_MINUTES * 60 };
  const cookie = serializeCookie(RECEIPT_COOKIE, value, options);
  return plainText('Saved.', 303, { Location: path, 'Set-Cookie': cookie });
}

export function readReceipt(cookie = ''): Receipt | null {
  try {
    return receiptSchema.parse(JSON.parse(Buffer.from(cookie, 'base64url').toString()));
  } catch {
    return null;
  }
}
