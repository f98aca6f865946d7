import { isPlaceholder } from '@/lib/shared/credentials/credentials-placeholders';

/** Checksums and ids are as random as keys, so a value counts only under a name such as these. */
const NAME = String.raw`(?:secret|passw(?:or)?d|(?:api|access|auth|secret|private|signing|master)[_-]?key|(?<!(?:page|next|client|sync|key|continuation|pagination|idempotency|request)[_-]?)token)["']?[ \t]{0,8}`;
const ASSIGNED = String.raw`(?<=${NAME}.)(?:(?<=:)=|(?<==)>)?[ \t]{0,8}["']?`;
const BEARER = String.raw`(?<=authorization["']?:) ?["']?bearer `;
/** It starts at the `:` or `=` and looks back, since those are far quicker to find than the names. */
const NAMED_VALUE = new RegExp(String.raw`[:=](?:${ASSIGNED}|${BEARER})([\w+/.~-]{20,400})`, 'gi');

function bitsPerCharacter(value: string): number {
  const counts = new Map<string, number>();
  for (const character of value) counts.set(character, (counts.get(character) ?? 0) + 1);
  let bits = 0;
  for (const count of counts.values()) {
    bits -= (count / value.length) * Math.log2(count / value.length);
  }
  return bits;
}

/** A long name in code has entropy too, but comes in words, where a key keeps changing case. */
export function looksGenerated(value: string): boolean {
  if (!/\d/.test(value) || !/[a-z]/i.test(value) || isPlaceholder(value)) return false;
  const pieces = value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  const isHex = /^[\da-f-]+$/i.test(value);
  return value.length / pieces.length < 3.6 && bitsPerCharacter(value) >= (isHex ? 3 : 3.7);
}

/** Where values that are named like secrets, and look generated, start. */
export function* namedSecrets(text: string): Generator<number> {
  for (const { 0: whole, 1: value = '', index } of text.matchAll(NAMED_VALUE)) {
    if (looksGenerated(value)) yield index + whole.length - value.length;
  }
}
