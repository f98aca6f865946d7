import { expect, test } from 'vitest';
import { downloadName } from './download-name';

const TEXT = { id: 'ID', title: null, charset: 'utf-8' };

test.each([
  [{ title: 'Nightly dump', fileName: 'dump.tar.gz', charset: null }, 'dump.tar.gz'],
  [{ title: 'LICENSE', fileName: 'LICENSE' }, 'LICENSE'],
  [{ fileName: '../a\u202eb' }, '.._a_b'],
  [{ title: 'The fix', syntax: 'python' }, 'The fix.py'],
  [{ title: 'Release 1.2', syntax: 'markdown' }, 'Release 1.2.md'],
  [{ title: 'It fails.', syntax: 'ansi' }, 'It fails.txt'],
  [{ title: 'notes.txt', syntax: 'python' }, 'notes.txt'],
  [{ title: 'Makefile', syntax: 'make' }, 'Makefile'],
  [{ title: 'Cat', charset: null, imageType: 'image/png' }, 'Cat.png'],
  [{ title: 'program', charset: null }, 'program'],
  [{ syntax: 'typescript' }, 'ID.ts'],
  [{ title: '..', fileName: '.' }, 'ID.txt'],
  [{ charset: null }, 'ID.bin'],
])('%j is saved as %s', (paste, name) => expect(downloadName({ ...TEXT, ...paste })).toBe(name));
