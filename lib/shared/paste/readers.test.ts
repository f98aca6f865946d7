import { expect, test } from 'vitest';
import { readersOf } from './readers';

test.each([
  ['unlisted', true, false, []],
  ['members', true, true, ['isForMembers']],
  ['public', false, true, ['isForMembers']],
  ['unlisted', false, false, ['isForMembers', 'isLockedOut']],
  ['private', false, true, ['isPrivate']],
] as const)(
  '%s, with open reads %s and an account %s, is %j',
  (visibility, isOpen, isIn, facts) => {
    const found = Object.entries(readersOf(visibility, isOpen, isIn)).filter(([, is]) => is);
    expect(found.map(([name]) => name)).toEqual(facts);
  },
);
