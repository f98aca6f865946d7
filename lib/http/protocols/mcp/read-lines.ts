// What read_paste gives of one text: a piece, where it lies, and how to go on.
import { stillActive } from '@/lib/pastes/access';
import { asText, bytesInLines, lineIndexOf } from '@/lib/pastes/body/lines';
import type { Readable } from '@/lib/pastes/body/manifest';
import { streamBody } from '@/lib/pastes/body/read';
import { isUnsealed } from '@/lib/pastes/body/stream';
import { PastewellError } from '@/lib/shared/errors';
import type { LineRange } from '@/lib/shared/paste/line-range';
import { noSuchLine } from '@/lib/shared/paste/lines';
import { countOf } from '@/lib/shared/units/count';
import { holdBody } from '../../reply-memory';
import { meter } from '../../send-bytes';
import { type Piece, plainChunks, readPiece, type Wanted } from './piece';
import type { ToolCall } from './tool';

interface Asked extends Pick<Wanted, 'grep' | 'column'> {
  lines?: LineRange | null;
}

const LOOKS_LIKE_REGEX = /\.[*+]|\\|^\^|\$$|\[.*\]|\(.*\|/;

/** What the piece holds, and the arguments that give the next one. */
function guide(paste: Readable, asked: Asked, range: LineRange, total: number, piece: Piece) {
  const { grep, column } = asked;
  const { rows, last, nextColumn, hasCutLines } = piece;
  const isLive = isUnsealed(paste);
  const span = `${range.from}-${last} of ${total}${isLive ? ' so far' : ''}`;
  const where =
    grep === undefined
      ? `Lines ${span}.`
      : `${countOf(rows.length, 'matching line')} in lines ${span}.`;
  const next = (more: object) =>
    `Next: ${JSON.stringify({ link: paste.id, file: paste.name, ...more })}`;

  const notes = [];
  const isLone = range.from === range.to && grep === undefined;
  if (rows.length === 0 && LOOKS_LIKE_REGEX.test(grep ?? ''))
    notes.push('grep takes plain text, not a regular expression.');
  if (hasCutLines && !isLone)
    notes.push('Long lines are cut. To read on in one, give it alone as lines, with column.');
  if (isLone && nextColumn !== null) notes.push(next({ lines: `${last}`, column: nextColumn }));
  else if (last < range.to) notes.push(next({ lines: `${last + 1}-${range.to}`, grep, column }));
  else if (last < total) notes.push(`The text goes on, with lines ${last + 1}-${total}.`);
  else if (isLive) notes.push('It is still being written. Ask again later, from its last line.');
  else notes.push('That is the end of the text.');
  return { where, notes };
}

export async function readLines(call: ToolCall, paste: Readable, asked: Asked): Promise<string[]> {
  const { services } = call;
  const text = asText(paste);
  holdBody(call, text, { streamed: true });
  const index = await lineIndexOf(services, text);
  const { total, code } = index;
  const { from, to } = asked.lines ?? { from: 1, to: total };
  if (from > total) {
    if (isUnsealed(paste))
      return [`It has ${countOf(total, 'line')} so far, and is still being written.`];
    if (!asked.lines) return ['It is empty.'];
    throw new PastewellError('invalid_request', noSuchLine(from, total));
  }

  const range = { from, to: Math.min(to, total) };
  const start = await bytesInLines(services, text, index, from - 1);
  const chunks = await streamBody(services, text, { range: { start, end: text.size - 1 } });
  const texts = plainChunks(chunks, { charset: text.charset, code, isStart: start === 0 });
  const wanted = { ...asked, ...range, signal: call.request.signal };
  const piece = await readPiece(texts, wanted).finally(() => chunks.destroy());
  await stillActive(services, paste.id);
  const rows = piece.rows.join('\n');
  meter(call, text, Buffer.byteLength(rows));
  const { where, notes } = guide(text, asked, range, total, piece);
  return [where, ...(rows ? ['', rows, ''] : []), ...notes];
}
