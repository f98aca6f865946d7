// Puts pastes straight into the stores, since a million creates would take half an hour.
import { createHash } from 'node:crypto';
import zlib from 'node:zlib';
import { headingOf, PASTE_BYTES, sliceOf, SLICES } from './corpus.mjs';

const ROWS_AT_ONCE = 5000;
const GZIP_HEADER = Buffer.from('1f8b0800000000000003', 'hex');

/** One in ten has an owner. Of those that are not due, the newest is a minute old. */
const INSERT = `
  INSERT INTO pastes (id, version, owner_id, visibility, burn, syntax, charset, size, sha256, body_key,
    body_crc32, delete_token_hash, creator_hash, created_at, expires_at, erase_at)
  SELECT id, 1, CASE WHEN number % 10 = 0 THEN $2 END, 'unlisted', false, 'javascript', 'utf-8',
    ${PASTE_BYTES}, sha256, key, crc, reverse(sha256), left(sha256, 22),
    now() - interval '1 minute' - number * interval '1 second',
    now() + $3::interval + number * interval '1 millisecond',
    now() + $3::interval + interval '7 days' + number * interval '1 millisecond'
  FROM json_to_recordset($1::text::json) AS (number int, id text, sha256 text, key text, crc int)`;

const sha256Of = (...parts) =>
  parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest('hex');

const deflated = [];

/** A heading that is not compressed, before a slice that is compressed only once. */
function gzipOf(number, checksum) {
  const heading = headingOf(number);
  const block = Buffer.from([0, heading.length, 0, ~heading.length, 0xff]);
  const slice = (deflated[number % SLICES] ??= zlib.deflateRawSync(sliceOf(number)));
  return Buffer.concat([GZIP_HEADER, block, heading, slice, checksum]);
}

function trailerOf(number) {
  const trailer = Buffer.alloc(8);
  trailer.writeUInt32LE(zlib.crc32(sliceOf(number), zlib.crc32(headingOf(number))));
  trailer.writeUInt32LE(PASTE_BYTES, 4);
  return trailer;
}

export const idOf = (number) => `A${sha256Of(`${number}`).slice(0, 15)}`;

/** A prime, so that steps of this size reach every paste once, and never two neighbours in a row. */
const STRIDE = 7919;

/** The paste that a walk through all `count` of them reaches at this step. */
export const numberAt = (step, count) => (step * STRIDE) % count;

/** What replies.lua reads from, in the order of that walk. */
export function recordsOf(count) {
  const records = Buffer.alloc(24 * count);
  for (let step = 0; step < count; step++) {
    const number = numberAt(step, count);
    records.write(idOf(number), 24 * step);
    trailerOf(number).copy(records, 24 * step + 16);
  }
  return records;
}

function pasteOf(number) {
  const id = idOf(number);
  const body = gzipOf(number, trailerOf(number));
  const key = `month/${sha256Of(id).slice(0, 4)}/${id}.000000000000`;
  const sha256 = sha256Of(headingOf(number), sliceOf(number));
  return { body, row: { number, id, sha256, key, crc: zlib.crc32(body) | 0 } };
}

/** Pastes numbered from `from` up to `to`. Those that are `due` expired long enough ago to be swept. */
export async function seed({ query, putBodies }, { from, to, ownerId = null, due = false }) {
  for (let start = from; start < to; start += ROWS_AT_ONCE) {
    const length = Math.min(ROWS_AT_ONCE, to - start);
    const pastes = Array.from({ length }, (_, at) => pasteOf(start + at));
    await Promise.all([
      putBodies(pastes.map(({ row, body }) => ({ key: row.key, body }))),
      query(INSERT, [
        JSON.stringify(pastes.map(({ row }) => row)),
        ownerId,
        due ? '-10 days' : '20 days',
      ]),
    ]);
  }
  // As the database would have done while they came in.
  await query('VACUUM (ANALYZE) pastes');
  await query('CHECKPOINT');
}
