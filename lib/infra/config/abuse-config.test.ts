import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '@/lib/shared/units/duration';
import { parseConfig } from './config';

describe('the limits', () => {
  test('have these defaults', () => {
    const limits = Object.values(parseConfig({}).limits);
    expect(
      Object.fromEntries(limits.map(({ name, limit, windowMs }) => [name, [limit, windowMs]])),
    ).toEqual({
      reads: [300, MINUTE],
      creates: [30, MINUTE],
      appends: [1200, MINUTE],
      'account-creates': [5000, DAY],
      guesses: [10, HOUR],
      'all-guesses': [200, HOUR],
      'sign-ins': [60, HOUR],
      'sign-ups': [10, HOUR],
      reports: [20, HOUR],
      traffic: [1e10, DAY],
      'traffic-share': [1e9, DAY],
    });
  });

  test('turn off one limit, or all', () => {
    expect(parseConfig({ RATE_LIMIT_READS: 'off' }).limits).toMatchObject({
      reads: null,
      creates: { limit: 30 },
    });
    expect(new Set(Object.values(parseConfig({ RATE_LIMITS: 'off' }).limits))).toEqual(
      new Set([null]),
    );
  });

  test.each(['300', '0/m', '1.5/m', '5/w'])('refuse %s, and give the form', (RATE_LIMIT_READS) => {
    expect(() => parseConfig({ RATE_LIMIT_READS })).toThrow(/RATE_LIMIT_READS.*300\/m/s);
  });
});
