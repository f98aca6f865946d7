import { CloudOff, Flame, Info, TriangleAlert } from 'lucide-react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { formatCount } from '@/lib/shared/units/count';
import { Banner } from './controls/banner';
import { lineCount } from './text/rows';
import type { Reading } from './use-reading';

interface NoticesProps {
  paste: PasteMetadata;
  rawUrl: string | null;
  reading: Reading;
  colourFailure: string | null;
}

export function BurnNotice() {
  return (
    <Banner tone="warning" icon={Flame}>
      This page is the only copy: the paste has been erased from the server. Copy or download it
      before you leave.
    </Banner>
  );
}

/** Whatever the reader should know before trusting what they see. */
export function Notices({ paste, rawUrl, reading, colourFailure }: NoticesProps) {
  const { source, shown, lines } = reading;
  const lastLine = lineCount(shown.sheet);
  return (
    <>
      {paste.burn && <BurnNotice />}
      {source.failure && (
        <Banner tone="danger" icon={CloudOff}>
          Only the start of this paste is shown. {source.failure}{' '}
          <button type="button" onClick={source.retry}>
            Try again
          </button>
        </Banner>
      )}
      {!source.whole && (
        <>
          <div className="hidden noscript:block">
            <Banner tone="calm" icon={Info}>
              JavaScript is off or did not load, so this is only the start of the paste.{' '}
              <a href={rawUrl ?? undefined}>Read all of it as plain text</a>
            </Banner>
          </div>
          <p className="mb-3 hidden print:block">
            This is only the start of the paste. Download it to print it all.
          </p>
        </>
      )}
      {shown.sheet.hasBidi && (
        <Banner tone="warning" icon={TriangleAlert}>
          This text has hidden bidirectional control characters, which can make code look different
          from how it runs. Each one is marked in the source.
        </Banner>
      )}
      {shown.failure && (
        <Banner tone="calm" icon={Info}>
          Showing the source. {shown.failure}
        </Banner>
      )}
      {colourFailure && (
        <Banner tone="calm" icon={Info}>
          Syntax colouring stopped. {colourFailure}
        </Banner>
      )}
      {shown.isReady && lines && lines.from > lastLine && (
        <Banner tone="calm" icon={Info}>
          There is no line {formatCount(lines.from)}. The last is line {formatCount(lastLine)}.
        </Banner>
      )}
    </>
  );
}
