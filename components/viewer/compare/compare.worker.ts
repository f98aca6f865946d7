import type { PasteFile } from '@/lib/shared/files/zip';
import { answerWith } from '../../browser/answer';
import { compare, type Row, type Settings, type Summary } from './comparison';

/** Few enough that drawing them does not hold up the page. */
const [BATCH_ROWS, BATCH_CHARACTERS] = [100, 30_000];

export type CompareQuestion = ({ before: PasteFile[]; after: PasteFile[] } & Settings) | 'more';

export interface Batch {
  summary: Summary;
  rows: Row[];
  isLast: boolean;
}

let comparison: ReturnType<typeof compare> | undefined;
let upcoming: Row | void;

const lengthOf = (row: Row) =>
  'name' in row || 'lines' in row
    ? 0
    : [row.before, row.after].flatMap((line) => line?.parts ?? []).join('').length;

answerWith((question: CompareQuestion): Batch => {
  if (question !== 'more') {
    comparison = compare(question.before, question.after, question);
    upcoming = comparison.rows.next().value;
  }
  if (!comparison) throw new Error('The comparison was interrupted. Reload the page.');
  const rows: Row[] = [];
  for (let room = BATCH_CHARACTERS; upcoming && room > 0 && rows.length < BATCH_ROWS;) {
    rows.push(upcoming);
    room -= lengthOf(upcoming);
    upcoming = comparison.rows.next().value;
  }
  return { summary: comparison.summary, rows, isLast: !upcoming };
});
