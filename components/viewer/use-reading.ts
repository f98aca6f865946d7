import { use, useEffect, useEffectEvent, useRef, useState } from 'react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { isNotebook } from '@/lib/shared/languages/notebook';
import { useBrowserFact, useHydrated } from '../browser/use-browser-fact';
import { languageInAddress } from './address';
import type { Content } from './content';
import { AmongFiles } from './files/among-files';
import { useFind } from './find/use-find';
import type { LinesHandle } from './lines/lines';
import { useLog } from './log/use-log';
import { type LineRange, useChosenLines, useLinesIn } from './use-chosen-lines';
import { replaceAddress } from '../browser/use-hash';
import { useKeptPlace } from './use-kept-place';
import { useNarrow } from './use-narrow';
import { usePreference } from '../browser/use-preference';
import { makeInWorker, useSource, useView } from './use-text';
import { firstView, isDocument, isLineView, richViewOf, type View, wrapsAtFirst } from './views';

/** Outside React's own work, since the lines are drawn at once to be scrolled to. */
const soon = (action: () => void) => queueMicrotask(action);

/** How the text is being read: in which language and view, and at which lines, match or error. */
export function useReading(paste: PasteMetadata, content: Content) {
  const linesRef = useRef<LinesHandle>(null);
  const isHydrated = useHydrated();
  const source = useSource(content);
  const chosen = useChosenLines(content.name);
  const [pickedLanguage, setLanguage] = useState<string | null>(null);
  const linkedLanguage = useBrowserFact(languageInAddress);
  const language = pickedLanguage ?? (content.name ? null : linkedLanguage) ?? content.language;
  const [wrapPreference, setWraps] = usePreference('wrap');
  const isNarrow = useNarrow();

  const { terminalCodes } = source.whole ?? source.start;
  const usual = isNotebook(language, content.name ?? content.title, content.preview)
    ? 'notebook'
    : richViewOf(language, language !== content.language, terminalCodes);
  // Only the terminal can keep up with a text that grows.
  const rich = !content.isLive || (usual === 'terminal' && terminalCodes !== 'none') ? usual : null;
  // A search that has come from another file needs lines to mark.
  const isSought = use(AmongFiles)?.find[0].isOpen && isDocument(rich);
  const [pickedView, setView] = useState<View | null>(isSought ? 'source' : null);
  function viewOfLink(): View {
    const first = firstView(rich, language, content.preview, terminalCodes);
    if (chosen.areFormatted && rich === 'terminal') return rich;
    if (!chosen.lines || !rich || isLineView(rich)) return first;
    return chosen.areFormatted && rich === 'json' ? rich : 'source';
  }
  const view = pickedView === 'source' || (rich && pickedView === rich) ? pickedView : viewOfLink();
  const shown = useView(source, rich, view, language);
  const isFormatted = shown.view === 'json' || shown.sheet.shownLines !== undefined;
  const lines = useLinesIn(shown, chosen);

  const readingOffset = () => linesRef.current?.readingOffset() ?? 0;
  const takeKeptPlace = useKeptPlace(shown.view, () =>
    linesRef.current?.isFollowing() ? null : readingOffset(),
  );
  const settled = shown.isReady || source.failure ? shown.sheet : null;
  const find = useFind(settled?.text, shown.view, readingOffset);
  // A link's filter needs lines too.
  if (find.linked && find.isOpen && !pickedView && isDocument(view)) setView('source');
  const log = useLog(settled, shown.view, language);
  const mayOpen = useRef(true);
  const matches = find.outcome?.matches ?? undefined;
  const current = find.outcome ? matches?.starts[find.outcome.current] : undefined;

  const showChosen = useEffectEvent(() => {
    // The address is unknown until React has taken the page over.
    if (!isHydrated || !shown.isReady) return;
    const kept = takeKeptPlace();
    if (kept !== null || chosen.lines) mayOpen.current = false;
    // A live paste would otherwise open at its end.
    if (kept || (kept === 0 && content.isLive)) soon(() => linesRef.current?.resumeAt(kept));
    else if (lines) soon(() => linesRef.current?.showLines(lines));
  });
  useEffect(() => showChosen(), [isHydrated, shown.isReady, shown.view]);
  useEffect(() => {
    const done = new AbortController();
    // By then the new address has been drawn, in a view that has line numbers.
    const follow = () => {
      setView(null);
      setTimeout(() => showChosen());
    };
    addEventListener('hashchange', follow, done);
    return () => done.abort();
  }, []);

  const visit = find.outcome?.visit;
  useEffect(() => {
    const offset = visit?.offset;
    if (offset !== undefined) soon(() => linesRef.current?.showMatch(offset));
  }, [visit]);

  /** A view that was reached through the address must not change along with it. */
  const keepView = () => setView(isDocument(view) ? 'source' : view);

  return {
    linesRef,
    source,
    language,
    rich,
    view,
    shown,
    /** The server's HTML always has them, for a visitor whose scripts never run. */
    hasLines: !shown.document && !(shown.isAwaited && isHydrated),
    lines,
    find,
    matches,
    current,
    filtered: (find.filters && matches?.rows) || null,
    log,
    takeOpening() {
      const isUntouched = mayOpen.current && !pickedView && !find.isOpen && readingOffset() === 0;
      mayOpen.current = false;
      return isUntouched && !content.sheets;
    },
    wraps:
      wrapPreference ?? ((rich === 'diff' && isNarrow) || wrapsAtFirst(language, content.preview)),
    setWraps,
    setView,
    /** What the view will hold once it has all arrived. */
    async wholeText() {
      const { text } = await source.load();
      return shown.view === 'terminal' ? (await makeInWorker(text, 'terminal')).text : text;
    },
    openFind() {
      keepView();
      find.change({ isOpen: true });
    },
    changeLanguage(next: string) {
      setLanguage(next);
      // The path is sent to the server, which must not be told an encrypted paste's language.
      if (paste.encrypted || content.name) return;
      const extension = next === content.language ? '' : `.${next}`;
      replaceAddress(`/${paste.id}${extension}${location.search}${location.hash}`);
    },
    clickLine(line: number, extend: boolean) {
      keepView();
      chosen.click(line, extend, isFormatted, lines);
    },
    goTo(range: LineRange) {
      keepView();
      chosen.set(range, isFormatted);
      find.change({ filters: false });
      setTimeout(() => linesRef.current?.showLines(range));
    },
    clearLines() {
      if (!chosen.lines) return;
      setView(view);
      chosen.set(null);
    },
  };
}

export type Reading = Omit<ReturnType<typeof useReading>, 'linesRef'>;
