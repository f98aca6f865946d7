// What someone should know before saving, because the paste will differ from what it came from.
import type { EditorState } from '@codemirror/state';
import { useState } from 'react';
import type { ForkSource, SiteSettings } from '@/lib/shared/pages/editor-settings';
import { describeExpiry, shorterExpiry } from '@/lib/shared/paste/expiry-choices';
import { Banner, BannerAction } from './banner';
import { allowedBy, type Options } from './options';
import { OPTIONS_PANEL_ID } from './options-panel';
import { untouchedOrigin } from './text/contents';
import { originField } from './text/origin';

function lostProtection(fork: ForkSource, options: Options, site: SiteSettings): string | null {
  if (fork.encrypted && !options.encrypted) {
    return 'The original is encrypted, and this fork is not: the server will see its text.';
  }
  const { opensFreely, needsAccount } = allowedBy(options);
  if (!opensFreely || options.visibility === 'private') return null;
  const isForAnyone = site.anonymousReads && !needsAccount;
  const readers = `${isForAnyone ? 'Anyone' : 'Any account'} with the link can read this fork.`;
  if (fork.visibility === 'private') return `The original is private. ${readers}`;
  if (fork.visibility === 'members' && isForAnyone)
    return `The original is for members. ${readers}`;
  return fork.wasLocked
    ? 'The original had a password or a view limit. This fork has neither protection.'
    : null;
}

function ForkWarning({ lost }: { lost: string | null }) {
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
  /** Its `defaultExpiry` is the one that a new paste starts with. */
  site: SiteSettings;
}

export function SourceNotes({ source, options, site }: SourceNotesProps) {
  const { id, editing } = source;
  if (editing?.latestId === id) return null;
  return editing ? (
    <Banner tone="info">
      This is version {editing.revision}, and there is a newer one. Saving makes this text the
      newest version. The others stay in the history.
    </Banner>
  ) : (
    <>
      <ForkWarning lost={lostProtection(source, options, site)} />
      <ExpiryNote life={source.life} usual={site.defaultExpiry} chosen={options.expires} />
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
