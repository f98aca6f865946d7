// Renders what goes into a shell, from the components that the browser then hydrates. It is built
// as a file of its own, dist/screens.js, which holds the packages that otherwise only browsers need.
import { renderToString } from 'react-dom/server';
import { Editor } from '@/components/editor/editor';
import type { FrontPageData, PastePageData } from '@/lib/shared/pages/page-data';
import { frontHead, pasteHead } from './page-head';
import { renderViewer } from './render-viewer';

export interface Rendered {
  head: string;
  screen: string;
  /** What the browser hydrates the screen with. */
  props: object;
}

export function viewer(data: PastePageData) {
  return { head: pasteHead(data), ...renderViewer(data) };
}

export function editor(data: FrontPageData): Rendered {
  return {
    head: frontHead(data.settings.siteName),
    screen: renderToString(<Editor {...data} />),
    props: data,
  };
}
