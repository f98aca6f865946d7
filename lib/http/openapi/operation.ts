import type { z } from 'zod';
import type { ErrorCode } from '@/lib/shared/errors';
import {
  MAX_IDEMPOTENCY_KEY_CHARACTERS,
  MAX_PASSWORD_BYTES,
  MIN_IDEMPOTENCY_KEY_CHARACTERS,
} from '@/lib/shared/limits';
import type { Method } from '../route';

export const CALLERS = {
  anyone: 'A token is optional.',
  'no token': 'It takes no token.',
  account: "It needs an account's token.",
  moderator: "It needs a moderator's or an admin's token.",
  admin: "It needs an admin's token.",
};

export const HEADERS = {
  'X-Paste-Password': `The paste's password: 1 to ${MAX_PASSWORD_BYTES} bytes of UTF-8.`,
  'X-Delete-Token':
    'The deleteToken that came with the paste, which shows that you made it. Its owner needs none.',
  'Idempotency-Key': `${MIN_IDEMPOTENCY_KEY_CHARACTERS} to ${MAX_IDEMPOTENCY_KEY_CHARACTERS} random characters. For 24 hours, the same key and request replay the same reply.`,
};

/** One call. `query` and `body` are the schemas that its handler validates with. */
export interface Operation {
  /** A name for generated clients. */
  id: string;
  summary: string;
  description?: string;
  caller: keyof typeof CALLERS;
  query?: z.ZodObject;
  headers?: (keyof typeof HEADERS)[];
  body?: z.ZodObject | 'bytes';
  /** By the name of a field in the path, query or body. */
  notes?: Record<string, string>;
  /** The JSON body if it has one, and otherwise the query. */
  example?: Record<string, unknown>;
  status: number;
  /** The schema of a JSON reply, or the media type of any other. */
  reply?: z.ZodType | `${string}/${string}`;
  /** Another media type that the query can ask for. */
  orAs?: string;
  /** Those that are its own. Any call can be invalid, unauthenticated, rate limited or unavailable. */
  errors?: ErrorCode[];
}

/** By method, and path under `/api/v1`. */
export type Operations = Record<`${Method} /${string}`, Operation>;

export interface Call extends Operation {
  method: string;
  path: string;
}

export function callsOf(operations: Operations): Call[] {
  return Object.entries(operations).map(([key, operation]) => {
    const [method = '', path = ''] = key.split(' ');
    return { ...operation, method, path: `/api/v1${path}` };
  });
}
