import { PastewellError } from '../errors';
import type { Fragment } from './fragment';

export type LineRange = NonNullable<Fragment['lines']>;

/** Reads the value of `lines`: `10`, or `10-20`. Lines count from 1. */
export function parseLineRange(text: string): LineRange {
  const [, from = '0', to = from] = /^(\d{1,9})(?:-(\d{1,9}))?$/.exec(text) ?? [];
  if (Number(from) >= 1 && Number(to) >= Number(from))
    return { from: Number(from), to: Number(to) };
  throw new PastewellError('invalid_request', 'Give lines as 10 or 10-20, counting from 1.');
}
