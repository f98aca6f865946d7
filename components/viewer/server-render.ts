import { createContext, use } from 'react';
import { useHydrated } from '../browser/use-browser-fact';
import type { Action } from './controls/action';
import type { Sheet } from './text/sheet';

export type OtherScreens = typeof import('./other-screens');
type LineViews = typeof import('./text/line-views');

/**
 * What the server gives the viewer while it renders a page. The toolbar and the rows are nine tenths
 * of React's work there, so it takes them over: a method returns the text that holds their place.
 */
export interface ServerRender {
  /** The server's render cannot wait for an import. */
  otherScreens: OtherScreens;
  lineViews: LineViews;
  actionBar?(actions: Action[]): string;
  /** Null unless every row is plain text. */
  rows(sheet: Sheet): string | null;
}

/** Null in the browser. */
export const ServerRender = createContext<ServerRender | null>(null);

let lineViews: LineViews | null = null;
let loadingViews: Promise<LineViews> | undefined;
const loadLineViews = () =>
  (loadingViews ??= import('./text/line-views').then((loaded) => (lineViews = loaded)));

/** Any of them may open a log. */
let loading: Promise<OtherScreens> | undefined;
export const loadOtherScreens = () =>
  (loading ??= Promise.all([import('./other-screens'), loadLineViews()]).then(([them]) => them));

/** In the browser it suspends until they have been fetched, and the server's HTML stays meanwhile. */
export function useOtherScreens(isNeeded: boolean): OtherScreens | null {
  if (!isNeeded) return null;
  return use(ServerRender)?.otherScreens ?? use(loadOtherScreens());
}

/**
 * The terminal player and the diff reader. A page that the server drew with them waits for them in the
 * same way. A view that is first wanted later may get null, and is then left to a worker.
 */
export function useLineViews(isNeeded: boolean): LineViews | null {
  const isHydrated = useHydrated();
  if (isHydrated || !isNeeded) return lineViews;
  return use(ServerRender)?.lineViews ?? use(loadLineViews());
}
