import type { MouseEvent, ReactNode } from 'react';
import type { Link } from '../text/links';

/** A drag that selects part of a link ends in a click on it. */
function unlessSelecting(event: MouseEvent): void {
  const selection = getSelection();
  const isInside = event.currentTarget.contains(selection?.focusNode ?? null);
  if (event.detail > 0 && isInside && !selection?.isCollapsed) event.preventDefault();
}

/** While a link has the focus, Chromium lets no selection grow from its first character. */
function letSelect({ buttons, currentTarget: link }: MouseEvent): void {
  if (buttons !== 1 || link !== document.activeElement) return;
  link.closest<HTMLElement>('.reader')?.focus({ preventScroll: true });
}

/** It opens a new tab, since this page may be the only copy of its paste. */
export function TextLink(props: { link: Link; isTabStop?: boolean; children: ReactNode }) {
  const { href, isHyperlink } = props.link;
  return (
    <a
      href={href}
      title={isHyperlink ? href : undefined}
      target="_blank"
      rel="noopener noreferrer nofollow ugc"
      tabIndex={props.isTabStop ? 0 : -1}
      draggable={false}
      onMouseMove={letSelect}
      onClick={unlessSelecting}
    >
      {props.children}
    </a>
  );
}
