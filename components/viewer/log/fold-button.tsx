import { countOf } from '@/lib/shared/units/count';

interface FoldButtonProps {
  title: string;
  lineCount: number;
  isFolded: boolean;
  onToggle(): void;
}

/** Its row leaves the page when it is scrolled away, and the keys must go on working. */
function handOverFocus(button: HTMLButtonElement) {
  return () => {
    if (document.activeElement === button)
      button.closest<HTMLElement>('.reader')?.focus({ preventScroll: true });
  };
}

/** It holds no text, since all the text in a row is taken to be the paste's. */
export function FoldButton({ title, lineCount, isFolded, onToggle }: FoldButtonProps) {
  return (
    <button
      ref={handOverFocus}
      type="button"
      className="fold"
      aria-expanded={!isFolded}
      aria-label={`${title.trim() || 'Group'}, ${countOf(lineCount, 'line')}`}
      onClick={onToggle}
    />
  );
}
