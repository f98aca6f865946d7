import { useState } from 'react';
import { languageName } from '@/lib/shared/languages/languages';
import type { EditorSettings } from '@/lib/shared/pages/editor-settings';
import { describeExpiry, shorterExpiry } from '@/lib/shared/paste/expiry-choices';
import { visibilityChoice } from '@/lib/shared/paste/visibility-choices';
import { Banner, BannerAction } from '../banner';
import {
  type ChangeOptions,
  describeViewLimit,
  initialOptions,
  isNarrower,
  type Options,
} from '../options';
import type { Preset } from './preset';

/** What the link chose, and its author has not since changed. */
function inForce({ options: preset }: Preset, options: Options): Partial<Options> {
  return Object.fromEntries(
    Object.entries(preset).filter(([name, value]) => options[name as keyof Options] === value),
  );
}

function describe(settings: EditorSettings, set: Partial<Options>): string[] {
  const { title, syntax, expires, visibility, burn, maxViews, encrypted } = set;
  return [
    visibility && visibilityChoice(settings, visibility).label,
    expires && (expires === 'never' ? 'Never expires' : `Expires in ${describeExpiry(expires)}`),
    burn && maxViews !== undefined && describeViewLimit({ maxViews }),
    encrypted && 'Encrypted',
    syntax && languageName(syntax),
    title && 'Title',
  ].filter((part) => typeof part === 'string');
}

interface PresetBannerProps {
  preset: Preset;
  options: Options;
  settings: EditorSettings;
  onChange: ChangeOptions;
}

/** Most options are out of sight, and a link must not choose a paste's readers unseen. */
export function PresetBanner({ preset, options, settings, onChange }: PresetBannerProps) {
  const [isDismissed, setDismissed] = useState(false);
  const [usual, set] = [initialOptions(settings), inForce(preset, options)];
  const { visibility = usual.visibility, expires = usual.expires } = set;
  const parts = describe(settings, set);
  if (isDismissed || parts.length + preset.ignored.length === 0) return null;

  const isWider = visibility === 'public' || isNarrower(usual.visibility, visibility);
  const isLonger = shorterExpiry(expires, usual.expires) !== expires;
  const undo = () =>
    onChange(Object.fromEntries(Object.entries(usual).filter(([name]) => name in set)));
  return (
    <Banner
      tone={isWider || isLonger || preset.ignored.length > 0 ? 'warning' : 'info'}
      actions={parts.length > 0 && <BannerAction onClick={undo}>Use the defaults</BannerAction>}
      onDismiss={() => setDismissed(true)}
    >
      {parts.length > 0
        ? `Set by the link you opened: ${parts.join(' · ')}.`
        : 'The link you opened has options.'}{' '}
      {preset.ignored.join(' ')}
    </Banner>
  );
}
