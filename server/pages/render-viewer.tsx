// Renders the viewer's own components, with a quicker way to their two largest parts.
import { randomUUID } from 'node:crypto';
import { renderToString } from 'react-dom/server';
import type { Action } from '@/components/viewer/controls/action';
import { ActionBar } from '@/components/viewer/controls/action-bar';
import { hasInvisible } from '@/components/viewer/lines/draw-pieces';
import * as otherScreens from '@/components/viewer/other-screens';
import { PastePage } from '@/components/viewer/paste-page';
import { checksum } from '@/components/viewer/preview-in-rows';
import { ServerRender } from '@/components/viewer/server-render';
import * as lineViews from '@/components/viewer/text/line-views';
import { rowCount, rowText } from '@/components/viewer/text/rows';
import type { Sheet } from '@/components/viewer/text/sheet';
import type { PastePageData } from '@/lib/shared/pages/page-data';
import { escapeHtml } from '@/lib/shared/pages/escape-html';
import { namesIn } from './names-in';

/** Never sent, so that no paste can hold one. */
const [BAR, ROWS, LINK] = [randomUUID(), randomUUID(), randomUUID()];

/** By their actions, of which there are only a few lists once their links are left out. */
const bars = new Map<string, { html: string; names: ReadonlySet<string> }>();

function actionBar(actions: Action[]) {
  const linkless = actions.map((action, at) =>
    typeof action.does === 'string' ? { ...action, does: `${LINK}${at}` } : action,
  );
  const key = JSON.stringify(linkless);
  let bar = bars.get(key);
  if (!bar) {
    const html = renderToString(<ActionBar actions={linkless} />);
    bars.set(key, (bar = { html, names: namesIn(html) }));
  }
  const link = (_: string, at: string) => escapeHtml(String(actions[Number(at)]?.does));
  return { ...bar, html: bar.html.replace(new RegExp(`${LINK}(\\d+)`, 'g'), link) };
}

/** Null unless each line is one row with nothing drawn in it but its text. */
function plainLines(sheet: Sheet): string[] | null {
  if (sheet.runs || sheet.diff || sheet.fences?.length || sheet.continued.length > 0) return null;
  const lines = Array.from({ length: rowCount(sheet) }, (_, row) => rowText(sheet, row));
  return lines.some(hasInvisible) ? null : lines;
}

/** As `Row` renders it, which a test checks. */
function plainRow(text: string, row: number): string {
  const gutter = `<span aria-hidden="true" class="gutter" data-line="${row + 1}"></span>`;
  return `<div id="L${row + 1}" data-row="${row}" class="row">${gutter}<code>${escapeHtml(text) || '<br/>'}</code></div>`;
}

const ROW_NAMES = namesIn(plainRow('', 0));

/** A page need not carry its first lines twice, if its rows spell them exactly. */
function withoutPreview(data: PastePageData, lines: string[] | null): PastePageData {
  const { view } = data;
  if (view.kind !== 'text' || !lines) return data;
  const ending = view.preview.endsWith('\n') ? '\n' : '';
  if (lines.join('\n') + ending !== view.preview) return data;
  const previewInRows = { ending, checksum: checksum(view.preview) };
  return { ...data, view: { ...view, preview: '' }, previewInRows };
}

export function renderViewer(data: PastePageData) {
  const taken: { actions?: Action[]; lines: string[] | null } = { lines: null };
  const server: ServerRender = {
    otherScreens,
    lineViews,
    actionBar: (actions) => ((taken.actions = actions), BAR),
    rows: (sheet) => (taken.lines = plainLines(sheet)) && ROWS,
  };
  const frame = renderToString(
    <ServerRender value={server}>
      <PastePage {...data} />
    </ServerRender>,
  );
  const bar = taken.actions && actionBar(taken.actions);
  return {
    screen: frame
      .replace(BAR, () => bar?.html ?? '')
      .replace(ROWS, () => taken.lines?.map(plainRow).join('') ?? ''),
    props: withoutPreview(data, taken.lines),
    names: [namesIn(frame), bar?.names ?? [], ROW_NAMES],
  };
}
