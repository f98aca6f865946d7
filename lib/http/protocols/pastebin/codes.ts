import type { Config } from '@/lib/infra/config/config';
import type { Visibility } from '@/lib/shared/api/api-types';
import { formatExpiry } from '@/lib/shared/units/duration';
import { invalidField, PastewellError } from '@/lib/shared/errors';
import type { Submission } from '../submission';
import { type Form, OPTION_FIELDS } from './form';

/** By the number that stands for each. */
const PRIVACY: Visibility[] = ['public', 'unlisted', 'private'];

/** It has no number for members. Like a private paste, theirs takes a user key to read. */
export const privacyOf = (visibility: Visibility) =>
  PRIVACY.indexOf(visibility === 'members' ? 'private' : visibility);

export const EXPIRY = new Map([
  ['N', 'never'],
  ['10M', '10m'],
  ['1H', '1h'],
  ['1D', '1d'],
  ['1W', '1w'],
  ['2W', '2w'],
  ['1M', '1mo'],
  ['6M', '6mo'],
  ['1Y', '1y'],
]);

const CODES: Record<string, Map<string, string>> = {
  expires: EXPIRY,
  visibility: new Map(PRIVACY.map((visibility, code) => [String(code), visibility])),
};

function translate(option: string, given: string): string {
  const codes = CODES[option];
  const value = codes ? codes.get(given.trim().toUpperCase()) : given;
  if (value !== undefined) return value;
  throw invalidField(option, `expected one of ${[...(codes?.keys() ?? [])].join(', ')}.`);
}

export function submissionOf({ maxExpiryMs }: Config, form: Form): Submission {
  const bytes = form.bytes('api_paste_code');
  if (!bytes) {
    throw new PastewellError('empty_paste', 'api_paste_code was empty. Send the text in it.');
  }
  const options = Object.entries(OPTION_FIELDS).flatMap(([option, field]): [string, string][] => {
    const given = form.text(field);
    return given === undefined ? [] : [[option, translate(option, given)]];
  });
  // pastebin.com's own defaults: public, and for as long as may be.
  return {
    sent: bytes,
    options,
    defaults: { visibility: 'public', expires: formatExpiry(maxExpiryMs) },
  };
}
