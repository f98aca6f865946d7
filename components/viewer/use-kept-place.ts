import { useEffect, useEffectEvent, useRef } from 'react';
import type { View } from './views';

/** Browsers limit how often a page may write to its history. */
const REST_MS = 200;

interface Place {
  view: View;
  /** Where in that view's text the first row on screen starts. Null at the end of a live paste. */
  offset: number | null;
}

/**
 * The text scrolls by itself, so the browser does not keep the reader's place for a reload or Back.
 * This keeps it in the page's history entry. The result gives the place that was there, once.
 */
export function useKeptPlace(view: View, readingOffset: () => number | null): () => number | null {
  const earlier = useRef<Place>(null);
  const keep = useEffectEvent(() => {
    const place: Place = { view, offset: readingOffset() };
    history.replaceState({ ...history.state, place }, '');
  });

  useEffect(() => {
    earlier.current = (history.state as { place?: Place } | null)?.place ?? null;
    let resting: ReturnType<typeof setTimeout> | undefined;
    const onScroll = () => {
      clearTimeout(resting);
      resting = setTimeout(() => keep(), REST_MS);
    };
    addEventListener('scroll', onScroll, true);
    return () => {
      removeEventListener('scroll', onScroll, true);
      clearTimeout(resting);
    };
  }, []);

  return () => {
    const place = earlier.current;
    earlier.current = null;
    return place?.view === view ? place.offset : null;
  };
}
