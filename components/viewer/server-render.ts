import { createContext, use } from 'react';
import type { Action } from './controls/action';
import type { Sheet } from './text/sheet';

export type OtherScreens = typeof import('./other-screens');

/**
 * What the server gives the viewer while it renders a page. The toolbar and the rows are nine tenths
 * of React's work there, so it takes them over: a method returns the text that holds their place.
 */
export interface ServerRender {
  /** The server's render cannot wait for an import. */
  otherScreens: OtherScreens;
  actionBar(actions: Action[]): string;
  /** Null unless every row is plain text. */
  rows(sheet: Sheet): string | null;
}

/** Null in the browser. */
export const ServerRender = createContext<ServerRender | null>(null);

let loading: Promise<OtherScreens> | undefined;
const loadOtherScreens = () => (loading ??= import('./other-screens'));

/** In the browser it suspends until they have been fetched, and the server's HTML stays meanwhile. */
export function useOtherScreens(isNeeded: boolean): OtherScreens | null {
  if (!isNeeded) return null;
  return use(ServerRender)?.otherScreens ?? use(loadOtherScreens());
}
