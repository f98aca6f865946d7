import { CloudOff, Info, TriangleAlert } from 'lucide-react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { isProse } from '@/lib/shared/languages/direction';
import { formatCount } from '@/lib/shared/units/count';
import { NOT_LOADED } from '../browser/not-loaded';
import { Banner } from './controls/banner';
import { useOtherScreens } from './server-render';
import { lineCount } from './text/rows';
import type { Reading } from './use-reading';
import { mayHideCode } from './views';

interface NoticesProps {
  paste: PasteMetadata;
  rawUrl: string | null;
  reading: Reading;
  colourFailure: string | null;
}

/** Whatever the reader should know before trusting what they see. */
export function Notices({ paste, rawUrl, reading, colourFailure }: NoticesProps) {
  const { source, shown, lines, language } = reading;
  const lastLine = lineCount(shown.sheet);
  const ofBurn = useOtherScreens(paste.burn);
  return (
    <>
      {ofBurn && <ofBurn.BurnNotice paste={paste} />}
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
              {rawUrl && <a href={rawUrl}>Read all of it as plain text</a>}
            </Banner>
          </div>
          <p className="mb-3 hidden print:block">
            This is only the start of the paste. Download it to print it all.
          </p>
        </>
      )}
      {shown.sheet.hasBidi && !(shown.sheet.isBidiOrdinary && isProse(language)) && (
        <Banner tone="warning" icon={TriangleAlert}>
          This text has hidden bidirectional control characters, which can make code look different
          from how it runs. Each one is marked in the source.
        </Banner>
      )}
      {shown.view === 'terminal' && mayHideCode(language, source.whole ?? source.start) && (
        <Banner tone="warning" icon={TriangleAlert}>
          This may be code, and its terminal codes can hide parts of it in this view. Read the
          source before you run it.
        </Banner>
      )}
      {shown.failure && (
        <Banner tone="calm" icon={Info}>
          Showing the source. {shown.failure}{' '}
          {shown.failure === NOT_LOADED && (
            <button type="button" onClick={shown.retry}>
              Try again
            </button>
          )}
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
