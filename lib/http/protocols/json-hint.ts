import { KIB } from '@/lib/shared/units/size';

/** Options are short, so the member that holds the paste comes this early. */
const HEAD_BYTES = 4 * KIB;
/** It may follow a byte order mark, and members that are neither lists nor objects. */
const JSON_CREATE =
  /^[\s\x80-\xff]*\{(?:"(?:[^"\\]|\\.)*"|[^"{}[\]])*?(?:"content(?:Base64)?"\s*:\s*"|"files"\s*:\s*\[\s*\{)/;

const HINT =
  'This JSON was stored as the text of the paste, so any options in it, such as burn or password, were not applied. To have them applied, delete this paste and POST the JSON to /api/v1/pastes/json.';

/**
 * For a body that seems meant for the JSON route. Its Content-Type is no guide: curl labels JSON
 * a form, and a JSON file that is meant as the paste is labelled JSON.
 */
export function jsonHint(body: Uint8Array): { hint?: string } {
  // Without its NULs, UTF-16 reads as ASCII.
  const head = Buffer.from(body.subarray(0, HEAD_BYTES)).toString('latin1').replaceAll('\0', '');
  return JSON_CREATE.test(head) ? { hint: HINT } : {};
}
