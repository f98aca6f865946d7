import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatJson } from './format-json';

test('the layout is that of JSON.stringify', () => {
  fc.assert(
    fc.property(fc.jsonValue({ maxDepth: 6 }), (value) => {
      const expected = `${JSON.stringify(value, null, 2)}\n`;
      expect(formatJson(JSON.stringify(value))).toBe(expected);
      expect(formatJson(JSON.stringify(value, null, '\t'))).toBe(expected);
    }),
    { seed: 1 },
  );
});

test('numbers, escapes and repeated keys stay as they were written', () => {
  const json = '{"a":1.10,"a":-0,"2":1E400,"1":9007199254740993,"s":"\\u00e9\\/\\\\"}';
  expect(formatJson(json).replace(/\s/g, '')).toBe(json);
});

test('JSON Lines are formatted record by record, and anything else is refused', () => {
  expect(formatJson('[1]\r\n\r\n{ }\r\n')).toBe('[\n  1\n]\n{}\n');
  expect(() => formatJson('{"a":1}\n{"a":')).toThrow('not valid JSON');
});

test('deep nesting grows in proportion to its depth', () => {
  const json = '['.repeat(2000) + ']'.repeat(2000);
  expect(formatJson(json).length).toBeLessThan(json.length * 60);
});
