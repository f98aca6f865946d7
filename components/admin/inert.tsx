import type { ReactNode } from 'react';

/** Past this many, a mark is plain text, so that no paste can ask for more than a page can draw. */
const MOST_MARKS = 500;
/** Joiners and the two selectors of emoji are let be, since ordinary writing is full of them. */
const INVISIBLE =
  /((?!\u200c|\u200d|\ufe0e|\ufe0f)[\0-\x08\x0b-\x1f\x7f-\x9f\p{Default_Ignorable_Code_Point}])/u;

function nameOf(character: string): string {
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
}

/** For where only plain text can go, such as an option. */
export function withMarks(text: string): string {
  return text.replace(new RegExp(INVISIBLE, 'gu'), (character) => `[${nameOf(character)}]`);
}

/** A stranger's words: never a link, and with a mark in place of each character that could hide. */
export function Inert({ children: text }: { children: string }) {
  const pieces: ReactNode[] = [];
  let rest = '';
  for (const [at, part] of text.replaceAll('\r\n', '\n').split(INVISIBLE).entries()) {
    const isMark = at % 2 === 1;
    if (at >= 2 * MOST_MARKS) rest += isMark ? `[${nameOf(part)}]` : part;
    else if (!isMark) pieces.push(part);
    else {
      pieces.push(
        <mark key={at} className="rounded-sm bg-warning-tint font-mono text-[11px] text-warning">
          [{nameOf(part)}]
        </mark>,
      );
    }
  }
  return (
    <bdi dir="ltr">
      {pieces}
      {rest}
    </bdi>
  );
}
