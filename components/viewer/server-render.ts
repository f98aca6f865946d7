import { createContext } from 'react';
import type { Action } from './controls/action';
import type { Sheet } from './text/sheet';

/**
 * What the server gives the viewer while it renders a page. The toolbar and the rows are nine tenths
 * of React's work there, so it takes them over: a method returns the text that holds their place.
 */
export interface ServerRender {
  /** The server's render cannot wait for an import. */
  otherScreens: typeof import('./other-screens');
  actionBar(actions: Action[]): string;
  /** Null unless every row is plain text. */
  rows(sheet: Sheet): string | null;
}

/** Null in the browser. */
export const ServerRender = createContext<ServerRender | null>(null);
