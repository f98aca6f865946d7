import { expect, test } from 'vitest';
import { readDiff } from './diff';
import { diffRowAt } from './diff-rows';
import { indexRows } from './rows';

function read(lines) {
  const { diff } = readDiff(indexRows(lines.join('\n')));
  return lines.map((_, row) => Object.values(diffRowAt(diff, row)).join(' '));
}

test('a mailed patch has changes only inside its hunks', () => {
  const patch = {
    '- a point in the message': 'note 0 0',
    '---': 'note 0 0',
    '--- a/file': 'file 0 0',
    '+++ b/file': 'file 0 0',
    '@@ -7 +7,2 @@ section': 'hunk 0 0',
    '--- removed comment': 'removed 7 0',
    '\\ No newline at end of file': 'note 0 0',
    '+++ added': 'added 0 7',
    '+more': 'added 0 8',
    '-- ': 'note 0 0',
  };
  expect(read(Object.keys(patch))).toEqual(Object.values(patch));
});

test('a diff typed by hand needs no headers', () => {
  expect(read(['same', '-old', '+new'])).toEqual(['kept 0 0', 'removed 0 0', 'added 0 0']);
});
