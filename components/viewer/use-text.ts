import { type ReactElement, useMemo } from 'react';
import type { Content } from './content';
import { useLineViews } from './server-render';
import { readSource, type Sheet, type SourceSheet } from './text/sheet';
import type { SheetQuestion } from './text/sheet.worker';
import { useWork } from './use-work';
import { type DocumentView, isDocument, isLineView, type RichView, type View } from './views';
import { askOnce } from './workers/ask-once';
import { startWorker } from './workers/start';

/** A text with none of these has no terminal codes, and its page need not load what judges them. */
const MAY_HAVE_CODES = /\x1b|\r[^\r\n]|group(?:\]|::)|section_(?:start|end):/;

function loaderOf({ charset, bytes }: Content, atHand?: SourceSheet) {
  let loading: Promise<SourceSheet> | undefined;

  async function read(): Promise<SourceSheet> {
    try {
      return await askOnce<SheetQuestion, SourceSheet>(() => startWorker('sheet'), {
        bytes: await bytes(),
        charset,
      });
    } catch (error) {
      loading = undefined;
      throw error;
    }
  }
  return async () => atHand ?? (loading ??= read());
}

/** The whole text: at once if the page held it, and otherwise when a worker has read it. */
export function useSource(content: Content) {
  const { preview, sheets } = content;
  const lineViews = useLineViews(useMemo(() => MAY_HAVE_CODES.test(preview), [preview]));
  const codes = useMemo(() => lineViews?.terminalCodesIn(preview) ?? 'none', [lineViews, preview]);
  const start = useMemo(() => readSource(preview, codes), [preview, codes]);
  const atHand = sheets?.source ?? (content.complete ? start : undefined);
  const load = useMemo(() => loaderOf(content, atHand), [content, atHand]);
  // While it is read in another encoding the earlier text stays, and with it the reader's place.
  const { latest, failure, retry } = useWork(load, !atHand && !content.isLive);
  return { start, whole: atHand ?? latest ?? null, played: sheets?.terminal, load, failure, retry };
}

export type Source = ReturnType<typeof useSource>;

export function makeInWorker(text: string, view: Exclude<View, DocumentView>): Promise<Sheet> {
  return askOnce<SheetQuestion, Sheet>(() => startWorker('sheet'), { text, view });
}

interface Shown {
  view: View;
  sheet: Sheet;
  /** The sheet is all of the text, and not just its start. */
  isWhole: boolean;
  /** Nothing more is on its way. */
  isReady: boolean;
  /** Drawn in place of the sheet's lines. */
  document?: ReactElement;
  /** A document is on its way, and the source must not flash before it. */
  isAwaited?: boolean;
  /** Why the view that was asked for could not be made. */
  failure?: string;
  retry?(): void;
}

/** What to draw for a view. If that cannot be made, or is lines and not ready, the source stands in. */
export function useView(
  { start, whole, played, failure: unread }: Source,
  rich: RichView | null,
  view: View,
  language: string,
): Shown {
  const made = rich === 'terminal' && played;
  const isRich = view !== 'source';
  const lineViews = useLineViews(isRich && isLineView(view));
  const richStart = useMemo(
    () => (lineViews && rich && isLineView(rich) ? lineViews.makeSheet(start.text, rich) : null),
    [lineViews, start, rich],
  );
  const isQuick = richStart !== null && whole === start;

  const makeRichSheet = useMemo(() => {
    if (!whole || !rich || isDocument(rich) || isQuick || made) return null;
    return async () => ({ view: rich, sheet: await makeInWorker(whole.text, rich) });
  }, [whole, rich, isQuick, made]);
  const makeDocument = useMemo(() => {
    if (!whole || !isDocument(rich)) return null;
    return async () => (await import('./documents')).makeDocument(rich, whole.text, language);
  }, [whole, rich, language]);
  const richSheet = useWork(makeRichSheet, isRich);
  const document = useWork(makeDocument, isRich);

  const source = { sheet: whole ?? start, isWhole: whole !== null, isReady: whole !== null };
  const failure = isRich ? (richSheet.failure ?? document.failure) : undefined;
  const { retry } = richSheet.failure ? richSheet : document;
  if (!isRich || failure) return { ...source, view: 'source', failure, retry };
  if (made) return { ...source, view, sheet: made };
  if (document.value) return { ...source, view, document: document.value };
  if (!isQuick && richSheet.latest?.view === view) return { ...source, ...richSheet.latest };
  if (richStart) return { view, sheet: richStart, isWhole: isQuick, isReady: isQuick };
  return { ...source, view: 'source', isReady: false, isAwaited: isDocument(view) && !unread };
}
