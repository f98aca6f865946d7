/** A token's kind is its place in this list. styles/colours.css gives each its colour, light and dark. */
export const TOKEN_KINDS = [
  'plain',
  'comment',
  'keyword',
  'string',
  'constant',
  'function',
  'type',
  'tag',
  'heading',
  'good',
  'warning',
  'bad',
] as const;

export type TokenKind = (typeof TOKEN_KINDS)[number];

/** One row's tokens, as pairs: where in the row the token ends, and its kind. */
export type Tokens = number[];
