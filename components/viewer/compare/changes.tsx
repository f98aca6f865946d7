import { ArrowLeftRight, ArrowRight, Columns2, Space } from 'lucide-react';
import { useDeferredValue, useEffect, useEffectEvent, useRef, useState } from 'react';
import { formatFragment } from '@/lib/shared/paste/fragment';
import { countOf, formatCount } from '@/lib/shared/units/count';
import { replaceAddress } from '../../browser/use-hash';
import { usePreference } from '../../browser/use-preference';
import { Button } from '../../ui/button';
import { TextLink } from '../../ui/text';
import { TopBar } from '../../ui/top-bar';
import { IconButton } from '../controls/icon-button';
import { PasteTitle } from '../controls/paste-title';
import { shownTitle } from '../title';
import { useNarrow } from '../use-narrow';
import { hasVersions } from '../use-versions';
import { ChangedRows } from './changed-rows';
import type { Summary } from './comparison';
import type { Side } from './open-side';
import { useComparison } from './use-comparison';
import './compare.css';

function SideLink({ side: { paste, title, key } }: { side: Side }) {
  const name = title ? shownTitle(title) : paste.id;
  return (
    <TextLink href={`/${paste.id}?pinned${formatFragment({ key })}`}>
      <bdi>{name}</bdi>
      {hasVersions(paste) && `, version ${paste.revision}`}
    </TextLink>
  );
}

function describe({ files, changedFiles, added, removed, isPartial }: Summary): string {
  if (changedFiles === 0) return files > 1 ? 'The files are the same.' : 'The texts are the same.';
  if (isPartial && added + removed === 0) return 'Not compared.';
  const lines = `${countOf(added, 'line')} added, ${formatCount(removed)} removed`;
  const inFiles = files > 1 ? `${formatCount(changedFiles)} of ${files} files changed: ` : '';
  return `${inFiles}${lines}${isPartial ? ' in those that could be compared' : ''}.`;
}

/** It asks by itself as it comes near the screen. */
function More({ onMore }: { onMore(): void }) {
  const button = useRef<HTMLButtonElement>(null);
  const ask = useEffectEvent(onMore);
  useEffect(() => {
    const root = button.current?.closest('.reader');
    const near = new IntersectionObserver(([entry]) => entry?.isIntersecting && ask(), {
      root,
      rootMargin: '100% 0px',
    });
    if (button.current) near.observe(button.current);
    return () => near.disconnect();
  }, []);
  return (
    <Button ref={button} className="m-4" onClick={onMore}>
      Show more changes
    </Button>
  );
}

interface ComparisonProps {
  before: Side;
  after: Side;
  isSplit: boolean;
  ignoresWhitespace: boolean;
}

const takeFocus = (reader: HTMLElement | null) =>
  void (document.activeElement === document.body && reader?.focus());

function Comparison({ before, after, isSplit, ignoresWhitespace }: ComparisonProps) {
  const { batches, failure, more } = useComparison(before.files, after.files, ignoresWhitespace);
  const last = batches.at(-1);
  const sameSeries =
    (before.paste.firstId ?? before.paste.id) === (after.paste.firstId ?? after.paste.id);
  return (
    <main aria-busy={!last && !failure} className="flex min-h-0 flex-1 flex-col">
      <div className="flex shrink-0 flex-wrap items-center gap-x-2 border-b border-line px-4 py-2 wrap-anywhere">
        <SideLink side={before} />
        <ArrowRight aria-label="to" className="size-4 text-muted" />
        <SideLink side={after} />
        <p role="status" className="text-muted max-md:basis-full md:ml-auto">
          {last ? describe(last.summary) : !failure && 'Comparing…'}
          {last && sameSeries && before.title !== after.title && ' The title changed.'}
        </p>
      </div>
      <div ref={takeFocus} role="region" aria-label="Changes" tabIndex={0} className="reader">
        {batches.map(({ rows }, at) => (
          <ChangedRows key={at} rows={rows} isSplit={isSplit} />
        ))}
        {failure && (
          <p role="alert" className="p-4 text-danger">
            The comparison stopped. {failure}
          </p>
        )}
        {last && !last.isLast && !failure && <More key={batches.length} onMore={more} />}
      </div>
    </main>
  );
}

export function Changes({ siteName, sides }: { siteName: string; sides: [Side, Side] }) {
  const [[before, after], setSides] = useState(sides);
  const [splitPreference, setSplit] = usePreference('side-by-side');
  const [ignoresWhitespace, setIgnoring] = useState(false);
  const isNarrow = useNarrow();
  const isSplit = splitPreference ?? !isNarrow;
  // Drawing every row again takes many turns.
  const drawsSplit = useDeferredValue(isSplit);

  function swap(): void {
    setSides([after, before]);
    replaceAddress(`/${after.paste.id}/compare/${before.paste.id}${location.hash}`);
  }

  return (
    <div className="paste-frame">
      <TopBar siteName={siteName}>
        <PasteTitle title="Changes" />
        <span className="ml-auto" />
        <IconButton
          icon={Columns2}
          label="Side by side"
          showsLabel
          aria-pressed={isSplit}
          onClick={() => setSplit(!isSplit)}
        />
        <IconButton
          icon={Space}
          label="Ignore whitespace"
          showsLabel
          aria-pressed={ignoresWhitespace}
          onClick={() => setIgnoring(!ignoresWhitespace)}
        />
        <IconButton icon={ArrowLeftRight} label="Swap" showsLabel onClick={swap} />
      </TopBar>
      <Comparison
        key={`${before.paste.id} ${ignoresWhitespace}`}
        isSplit={drawsSplit}
        {...{ before, after, ignoresWhitespace }}
      />
    </div>
  );
}
