import { useCallback, useState } from 'react';
import { canEncrypt } from '@/lib/shared/encryption/encryption';
import type { EditorSettings } from '@/lib/shared/pages/editor-settings';
import type { Fork } from './fork/fork';
import { type ChangeOptions, changesInForm, initialOptions, type Options } from './options';
import { type Preset, readPreset } from './presets/preset';

function startingOptions(settings: EditorSettings, fork?: Fork): Options {
  const initial = initialOptions(settings, fork?.source);
  const { options = initial } = fork?.edits ?? {};
  // The edits may have begun as a fork, whose audience a new version cannot have.
  return fork?.source.editing
    ? { ...initial, title: options.title, syntax: options.syntax }
    : options;
}

/**
 * `adoptForm` is the form's ref: it applies the link's preset, and keeps what was filled in
 * while scripts were loading.
 */
export function useOptions(settings: EditorSettings, fork: Fork | undefined, syntax?: string) {
  const [options, setOptions] = useState(() => ({
    ...startingOptions(settings, fork),
    ...(syntax !== undefined && { syntax }),
  }));
  const changeOptions: ChangeOptions = useCallback(
    (changes) => setOptions((now) => ({ ...now, ...changes })),
    [],
  );
  const [preset, setPreset] = useState<Preset | null>(null);
  const [adoptForm] = useState(() => (form: HTMLFormElement | null) => {
    // A fork's form is drawn by scripts.
    if (!form || fork) return;
    const site = { ...settings, canEncrypt: canEncrypt() };
    const found = settings.request ? null : readPreset(location.search, site);
    setPreset(found);
    changeOptions({ ...found?.options, ...changesInForm(form, initialOptions(settings)) });
  });
  return { options, changeOptions, preset, adoptForm };
}
