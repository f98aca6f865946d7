// What the server and the browser agree on about a page that is filled into a shell.
import type { EditorSettings, SiteSettings } from './editor-settings';
import type { PasteView } from './paste-view';

/** The element of a shell that holds its screen. */
export const SCREEN_ID = 'screen';
/** The JSON block that holds the screen's props. */
export const DATA_ID = 'screen-data';

export const SITE_DESCRIPTION = 'Share text and code with a link that expires when you choose.';
export const NO_SUCH_PAGE = 'There is no page at this URL. Check that the whole link was copied.';

export interface PastePageData {
  view: PasteView;
  settings: SiteSettings;
  /** Given in place of a text's `preview`, which is then the page's rows and this `ending`. */
  previewInRows?: { ending: string; checksum: number };
}

export interface FrontPageData {
  settings: EditorSettings;
  /** Lets the server tell a plain form that was sent twice from two pastes. */
  formKey: string;
}
