import fs from 'node:fs';
import { expect, test } from 'vitest';
import { isPasteId, parsePastePath } from '@/lib/shared/paste/paste-id';
import { newPasteId } from './new-id';

test('ids use all of base62, and are never a lower-case word that a route could take', () => {
  const ids = Array.from({ length: 20_000 }, () => newPasteId(true));
  expect(ids.filter((id) => !isPasteId(id) || /^[a-z]+$/.test(id))).toEqual([]);
  expect(new Set(ids.join('')).size).toBe(62);
});

test('no page or route is taken for a paste', () => {
  const folders = fs
    .readdirSync('app', { withFileTypes: true })
    .filter((entry) => entry.isDirectory());
  const names = folders.map(({ name }) => name);
  // The viewer's shell has no page of its own: its address answers as a paste that does not exist.
  expect(names.filter((name) => parsePastePath(`/${name}`))).toEqual(['viewer']);
  expect(isPasteId('viewer')).toBe(false);
});
