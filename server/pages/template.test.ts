import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { slot, Template } from './template';

const anyText = fc.oneof(
  fc.string({ unit: 'grapheme' }),
  fc.string({ unit: 'grapheme', minLength: 300, maxLength: 3000 }),
);

test('a filled template is the same text, plain or gzipped', () => {
  fc.assert(
    fc.property(anyText, anyText, anyText, (fixed, one, two) => {
      const template = new Template(`${slot('one')}${fixed}${slot('two')}${slot('one')}${fixed}`);
      const expected = one + fixed + two + one + fixed;
      expect(template.fill({ one, two }, false).toString()).toBe(expected);
      expect(gunzipSync(template.fill({ one, two }, true)).toString()).toBe(expected);
    }),
  );
});

test('a value is never searched for slots or patterns', () => {
  const text = `$& $1 ${slot('nonce')}`;
  const template = new Template(`${slot('text')} ${slot('nonce')}`);
  expect(template.fill({ text, nonce: 'secret' }, false).toString()).toBe(`${text} secret`);
});

test('fixing some slots leaves the others, and those in the values', () => {
  const template = new Template(`${slot('a')} ${slot('b')}`).with({ a: `$& ${slot('c')}` });
  expect(template.fill({ b: '2', c: '3' }, false).toString()).toBe('$& 3 2');
});

test('a slot with no value is an error', () => {
  expect(() => new Template(slot('title')).fill({}, false)).toThrow('"title"');
});
