import { renderToStaticMarkup } from 'react-dom/server';
import { type Colouring, colourEmbed } from '@/components/embed/colour-embed';
import { Embed } from '@/components/embed/embed';
import { sheetOf } from '@/components/embed/embed-lines';
import { problemHeading } from '@/components/ui/problem-notice';
import { TOKEN_KINDS } from '@/components/viewer/colour/token-kinds';
import { hasGrammar } from '@/components/viewer/colour/use-colours';
import { indexRows, isContinued, rowCount, rowText } from '@/components/viewer/text/rows';
import { embedTitle, type EmbedView } from '@/lib/shared/pages/embed';
import { titleTag } from './page-head';
import { scriptJson } from './script-json';

/** As in the viewer, a very long line is kept from the grammar. */
function shortLinesOf(text: string): string[] {
  const rows = indexRows(text);
  return Array.from({ length: text === '' ? 0 : rowCount(rows) }, (_, row) =>
    isContinued(rows, row) || isContinued(rows, row + 1) ? '' : rowText(rows, row),
  );
}

export function renderEmbed(view: EmbedView, workerUrl: string) {
  const text = 'paste' in view && view.excerpt && { ...view.excerpt, ...view.shown };
  const sheet = text ? sheetOf(text.text, text.leadIn, text.language) : null;
  const colouring: Colouring | null =
    text && !sheet?.runs && hasGrammar(text.language)
      ? {
          workerUrl,
          language: text.language,
          kinds: TOKEN_KINDS,
          leadIn: shortLinesOf(text.leadIn),
        }
      : null;
  const title =
    'paste' in view
      ? embedTitle(view.paste, { file: view.shown.name })
      : problemHeading(view.problem).title;
  const html = renderToStaticMarkup(<Embed view={view} sheet={sheet} />);
  return {
    head: titleTag(`${title} · ${view.siteName}`),
    // The CSP refuses a style attribute, so the script applies these. React leaves no bare " in a text.
    screen: html.replaceAll(' style="', ' data-style="'),
    script: colouring || sheet?.runs ? `(${colourEmbed})(${scriptJson(colouring)})` : undefined,
  };
}
