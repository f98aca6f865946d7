'use client';
import { type ReactNode, useEffect, useRef } from 'react';

/** A part is the current one once its top is this many pixels from the window's, or higher. */
const READING_LINE = 80;

/** Not `scrollIntoView`, which would move the page too. */
function keepInSight(list: HTMLElement, link: HTMLElement): void {
  const [frame, box] = [list.getBoundingClientRect(), link.getBoundingClientRect()];
  if (box.top < frame.top || box.bottom > Math.min(frame.bottom, innerHeight))
    list.scrollTop += box.top - frame.top - frame.height / 2;
}

/** Marks the entry that is being read, and on a phone closes the list once one is chosen. */
function follow(nav: HTMLElement, signal: AbortSignal): void {
  const [menu, list] = [nav.querySelector('details'), nav.querySelector('ul')];
  if (!menu || !list) return;
  const links = [...list.querySelectorAll('a')];
  const topOf = ({ hash }: HTMLAnchorElement) =>
    document.getElementById(hash.slice(1))?.getBoundingClientRect().top ?? Infinity;
  let current: HTMLAnchorElement | undefined;

  const mark = () => {
    const read = links.findLast((link) => topOf(link) <= READING_LINE) ?? links[0];
    if (!read || read === current) return;
    current?.removeAttribute('aria-current');
    (current = read).setAttribute('aria-current', 'location');
    keepInSight(list, current);
  };
  const closeOnEscape = ({ key }: KeyboardEvent) => {
    if (key !== 'Escape' || !menu.open) return;
    menu.open = false;
    menu.querySelector('summary')?.focus();
  };

  nav.dataset.following = '';
  mark();
  for (const event of ['scroll', 'resize']) addEventListener(event, mark, { signal });
  menu.addEventListener('toggle', () => current && keepInSight(list, current), { signal });
  list.addEventListener('click', () => (menu.open = false), { signal });
  nav.addEventListener('keydown', closeOnEscape, { signal });
}

export function FollowReader({ children }: { children: ReactNode }) {
  const nav = useRef<HTMLElement>(null);
  useEffect(() => {
    const stop = new AbortController();
    if (nav.current) follow(nav.current, stop.signal);
    return () => stop.abort();
  }, []);
  return (
    <nav ref={nav} aria-label="Contents" className="sidebar">
      {children}
    </nav>
  );
}
