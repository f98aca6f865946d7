import { type ReactNode, useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { countOf } from '@/lib/shared/units/count';
import { PLAIN_TEXT } from '@/lib/shared/languages/languages';
import { TopBar } from '../ui/top-bar';
import type { Content } from './content';
import { type Action, perform } from './controls/action';
import { ActionBar } from './controls/action-bar';
import { PasteTitle } from './controls/paste-title';
import { StatusBar } from './controls/status-bar';
import { useToast } from './controls/use-toast';
import { ViewSwitch } from './controls/view-switch';
import { FindBar, focusFindBar } from './find/find-bar';
import { Lines } from './lines/lines';
import { Notices } from './notices';
import { lineCount } from './text/rows';
import { shownTitle } from './title';
import { type Opening, useEncoding } from './use-encoding';
import { type EditorStart, useExports } from './use-exports';
import { useGoTo } from './use-go-to';
import { useLazyDialog } from './use-lazy-dialog';
import { useReading } from './use-reading';
import { useShortcuts } from '../browser/use-shortcuts';
import { viewerActions } from './viewer-actions';
import type { View } from './views';

export interface ViewerProps {
  siteName: string;
  paste: PasteMetadata;
  author?: string;
  content: Content;
  opening: Opening;
  /** Those that need no text, which follow the viewer's own. */
  actions: Action[];
  strip: ReactNode;
  editorStarts: EditorStart[];
}

/** These views change the text, and the reader should know which text they have. */
const COPIED: Partial<Record<View, string>> = {
  terminal: 'Copied, without terminal codes',
  json: 'Copied, as formatted',
};

const HELP = { title: 'Keyboard shortcuts', load: () => import('./dialogs/help-dialog') };

const focusText = () =>
  document.querySelector<HTMLElement>('.reader')?.focus({ preventScroll: true });

export function Viewer({ paste, content, ...props }: ViewerProps) {
  const { linesRef, ...reading } = useReading(paste, content);
  const { source, shown, find, log, language, rich, wraps, hasLines } = reading;
  const toast = useToast();
  const isNamed = content.name || /\.ipynb$/i.test(content.title ?? '');
  const extension = rich === 'notebook' && !isNamed ? 'ipynb' : undefined;
  const exported = useExports(paste, content, toast.say, extension);
  const { isDamaged } = source.whole ?? source.start;
  const encoding = useEncoding(props.opening, content, isDamaged, toast.say);
  const goTo = useGoTo(reading.goTo);
  const [colourFailure, setColourFailure] = useState<string | null>(null);

  function openFind(): void {
    flushSync(reading.openFind);
    focusFindBar();
  }

  function copyRestFrom(from: number): void {
    const rest = reading.wholeText().then((text) => text.slice(from));
    exported.copy(rest, 'Copied', from === 0);
  }

  const actions: Action[] = viewerActions(
    reading,
    [...exported.editorActions(props.editorStarts, language), ...props.actions],
    {
      ...exported,
      find: openFind,
      copy() {
        exported.copy(shown.isWhole ? shown.sheet.text : reading.wholeText(), COPIED[shown.view]);
      },
      goTo: goTo.open,
      help: () => help.open(),
    },
  );

  const help = useLazyDialog(HELP, ({ HelpDialog }, close) => (
    <HelpDialog actions={actions} onClose={close} />
  ));

  // The text scrolls by itself, so the arrow keys need the focus to be in it.
  useEffect(() => {
    if (document.activeElement === document.body) focusText();
  }, [hasLines, shown.document, goTo.isOpen, help.isOpen, find.isOpen]);

  const step = ({ shiftKey }: KeyboardEvent) => find.step(shiftKey ? -1 : 1);
  useShortcuts({
    ...Object.fromEntries(actions.map((action) => [action.key ?? '', () => perform(action)])),
    ...(hasLines && { 'Mod+f': openFind, 'Mod+a': () => linesRef.current?.selectAll() }),
    ...(find.isOpen && { 'Mod+g': step, F3: step }),
    Escape: () => (find.isOpen ? find.change({ isOpen: false }) : reading.clearLines()),
  });

  const waiting = source.failure ? 'Incomplete' : source.whole ? 'Formatting…' : 'Loading…';
  return (
    <div className="paste-frame">
      <TopBar siteName={props.siteName}>
        <PasteTitle title={content.title} />
        {rich && <ViewSwitch rich={rich} view={reading.view} onChange={reading.setView} />}
        <ActionBar actions={actions} />
      </TopBar>
      <div className="shrink-0">{props.strip}</div>
      <main
        aria-busy={!shown.isReady && !source.failure}
        data-awaited={shown.isAwaited}
        className="flex min-h-0 flex-1 flex-col print:block"
      >
        <p dir="auto" className="mb-3 hidden text-base font-semibold print:block">
          {content.title && shownTitle(content.name ?? content.title)}
        </p>
        <Notices
          paste={paste}
          rawUrl={content.rawUrl}
          reading={reading}
          colourFailure={hasLines ? colourFailure : null}
        />
        {find.isOpen && hasLines && <FindBar find={find} />}
        {shown.document}
        {hasLines && (
          <Lines
            ref={linesRef}
            sheet={shown.sheet}
            language={shown.sheet.runs ? PLAIN_TEXT : language}
            wraps={wraps}
            follows={content.sheets !== undefined}
            chosen={reading.lines}
            matches={reading.matches}
            current={reading.current}
            filtered={reading.filtered}
            outline={log.outline}
            copyRestFrom={shown.isWhole ? null : copyRestFrom}
            onCopiedWhole={exported.noteCopiedWhole}
            onChoose={reading.clickLine}
            onColourFailure={setColourFailure}
          />
        )}
        {log.LogTools && (
          <log.LogTools
            key={shown.view}
            sheet={shown.sheet}
            problems={log.problems}
            failure={log.failure}
            filtered={reading.filtered}
            chosen={reading.lines}
            linesRef={linesRef}
            takeOpening={reading.takeOpening}
            changeFind={find.change}
            onOutline={log.setOutline}
          />
        )}
        {toast.element}
      </main>
      <StatusBar
        paste={paste}
        author={props.author}
        content={content}
        progress={shown.isReady ? countOf(lineCount(shown.sheet), 'line') : waiting}
        language={language}
        encoding={encoding}
        wraps={hasLines ? wraps : null}
        onLanguage={reading.changeLanguage}
        onWrap={() => reading.setWraps(!wraps)}
      />
      {help.dialog}
      {goTo.dialog}
    </div>
  );
}
