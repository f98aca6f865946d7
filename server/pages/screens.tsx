// Renders what goes into a shell, from the components that the browser then hydrates. It is built
// as a file of its own, dist/screens.js, which holds the packages that otherwise only browsers need.
import { renderToString } from 'react-dom/server';
import { Editor } from '@/components/editor/editor';
import { goToNewest } from '@/components/viewer/versions/go-to-newest';
import type { FrontPageData, PastePageData } from '@/lib/shared/pages/page-data';
import { frontHead, pasteHead } from './page-head';
import { renderViewer } from './render-viewer';

export { renderEmbed as embed } from './render-embed';

export interface Rendered {
  head: string;
  /** Runs before the screen is painted. */
  script?: string;
  screen: string;
  /** What the browser hydrates the screen with. */
  props: object;
}

function scriptOf({ view }: PastePageData): string | undefined {
  if (view.kind === 'problem') return view.problem.superseded && `(${goToNewest})(true)`;
  return ('paste' in view && view.paste.superseded && `(${goToNewest})()`) || undefined;
}

export function viewer(data: PastePageData) {
  return { head: pasteHead(data), script: scriptOf(data), ...renderViewer(data) };
}

export function editor(data: FrontPageData): Rendered {
  return {
    head: frontHead(data.settings.siteName),
    screen: renderToString(<Editor {...data} />),
    props: data,
  };
}
