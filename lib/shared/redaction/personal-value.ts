import type { PersonalCategory } from './levels';

export interface PersonalValue {
  category: PersonalCategory;
  /** The same for every spelling of one value. */
  identity: string;
  start: number;
  end: number;
}

/** A lone surrogate stands for a byte that is not UTF-8, which in a name is a letter of another encoding. */
export const LETTER = String.raw`[\p{L}\p{M}\p{N}\udc80-\udcff]`;
/** These scripts put no space between a value and the words around it. */
export const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Hang}\p{scx=Thai}]`;
export const SPACED_LETTER = `(?:(?!${UNSPACED})${LETTER})`;

/** The `n` of an escaped line break, or the `D` of `%3D`, is not part of the word after it. */
export const AFTER_ESCAPE = String.raw`(?<=\\[nrt]|%[\dA-Fa-f]{2}|\\u00[\dA-Fa-f]{2})`;

/** Endings of files and systemd units, none of which is a top-level domain. */
export const FILE_ENDING = new RegExp(
  String.raw`\.(?:png|jpe?g|gif|svg|webp|avif|ico|pdf|[cm]?[jt]sx?|vue|json|s?css|html?|php|aspx?|xml|ya?ml|toml|txt|log|conf|lock|patch|gz|tgz|jar|dll|exe|wasm|service|socket|timer|target|slice|scope|mount)$`,
  'i',
);

export const textBefore = (text: string, at: number, length: number) =>
  text.slice(Math.max(0, at - length), at);
