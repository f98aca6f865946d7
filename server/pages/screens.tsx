// Renders what goes into a shell, from the components that the browser then hydrates. It is built
// as a file of its own, dist/screens.js, which holds the packages that otherwise only browsers need.
import { renderToString } from 'react-dom/server';
import { Editor } from '@/components/editor/editor';
import { type FrontPageData, type PastePageData, SITE_DESCRIPTION } from '@/lib/shared/page-data';
import { PasteHead } from './paste-head';
import { renderViewer } from './render-viewer';

export interface Rendered {
  head: string;
  screen: string;
  /** What the browser hydrates the screen with. */
  props: object;
}

export function viewer(data: PastePageData) {
  return { head: renderToString(<PasteHead {...data} />), ...renderViewer(data) };
}

export function editor(data: FrontPageData): Rendered {
  return {
    head: renderToString(
      <>
        <title>{data.settings.siteName}</title>
        <meta name="description" content={SITE_DESCRIPTION} />
      </>,
    ),
    screen: renderToString(<Editor {...data} />),
    props: data,
  };
}
