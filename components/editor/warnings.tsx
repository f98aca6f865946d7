// What someone should know before saving, because the paste will differ from what it came from.
import type { EditorState } from '@codemirror/state';
import { useState } from 'react';
import type { ForkSource } from '@/lib/shared/pages/editor-settings';
import { describeExpiry, shorterExpiry } from '@/lib/shared/paste/expiry-choices';
import { Banner, BannerAction } from './banner';
import { allowedBy, type Options } from './options';
import { OPTIONS_PANEL_ID } from './options-panel';
import { untouchedOrigin } from './text/contents';
import { originField } from './text/origin';

function lostProtection(fork: ForkSource, options: Options): string | null {
  if (fork.encrypted && !options.encrypted) {
    return 'The original is encrypted, and this fork is not: the server will see its text.';
  }
  if (!allowedBy(options).openedByLink) return null;
  if (fork.wasPrivate) return 'The original is private. Anyone with the link can read this fork.';
  if (fork.wasProtected) {
    return 'The original had a password or could be read only once. This fork has neither protection.';
  }
  return null;
}

function ForkWarning({ fork, options }: { fork: ForkSource; options: Options }) {
  const lost = lostProtection(fork, options);
  if (!lost) return null;
  const action = <BannerAction popoverTarget={OPTIONS_PANEL_ID}>Protect it</BannerAction>;
  return (
    <Banner tone="warning" actions={action}>
      {lost}
    </Banner>
  );
}

interface ExpiryNoteProps {
  /** The original's. */
  life: string;
  /** What a new paste starts with. */
  usual: string;
  chosen: string;
}

/** Says when a fork took the original's expiry, and when it would outlive that. */
function ExpiryNote({ life, usual, chosen }: ExpiryNoteProps) {
  const [isDismissed, setDismissed] = useState(false);
  const isLonger = shorterExpiry(life, chosen) !== chosen;
  const isInherited = chosen === life && shorterExpiry(life, usual) !== usual && !isDismissed;
  if (!isLonger && !isInherited) return null;
  const original = `The original was set to expire after ${describeExpiry(life)}`;
  return isLonger ? (
    <Banner tone="warning">{original}. This fork will be kept for longer.</Banner>
  ) : (
    <Banner tone="info" onDismiss={() => setDismissed(true)}>
      {original}, so this fork has the same expiry.
    </Banner>
  );
}

interface SourceNotesProps {
  source: ForkSource;
  options: Options;
  /** The expiry that a new paste starts with. */
  usual: string;
}

export function SourceNotes({ source, options, usual }: SourceNotesProps) {
  const { id, editing } = source;
  if (editing?.latestId === id) return null;
  return editing ? (
    <Banner tone="info">
      This is version {editing.revision}, and there is a newer one. Saving makes this text the
      newest version. The others stay in the history.
    </Banner>
  ) : (
    <>
      <ForkWarning fork={source} options={options} />
      <ExpiryNote life={source.life} usual={usual} chosen={options.expires} />
    </>
  );
}

export function EncodingWarning({ state }: { state: EditorState }) {
  const origin = state.field(originField);
  if (!origin || (origin.charset === 'utf-8' && !origin.hasStrayBytes)) return null;
  if (untouchedOrigin(state)) return null;
  return (
    <Banner tone="warning">
      {origin.hasStrayBytes
        ? 'This text contains bytes that are not valid UTF-8. Now that it is edited, each will be saved as \ufffd.'
        : `This text was ${origin.charset.toUpperCase()}. Now that it is edited, it will be saved as UTF-8.`}
    </Banner>
  );
}
