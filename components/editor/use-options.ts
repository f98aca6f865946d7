import { useCallback, useState } from 'react';
import type { EditorSettings } from '@/lib/shared/pages/editor-settings';
import type { Fork } from './fork/fork';
import { type ChangeOptions, initialOptions, type Options, optionsInForm } from './options';

function startingOptions(settings: EditorSettings, fork?: Fork): Options {
  const initial = initialOptions(settings, fork?.source);
  const { options = initial } = fork?.edits ?? {};
  // The edits may have begun as a fork, whose audience a new version cannot have.
  return fork?.source.editing
    ? { ...initial, title: options.title, syntax: options.syntax }
    : options;
}

/** `adoptForm` is the form's ref: it keeps what was filled in while scripts were loading. */
export function useOptions(settings: EditorSettings, fork: Fork | undefined, syntax?: string) {
  const [options, setOptions] = useState(() => ({
    ...startingOptions(settings, fork),
    ...(syntax !== undefined && { syntax }),
  }));
  const changeOptions: ChangeOptions = useCallback(
    (changes) => setOptions((now) => ({ ...now, ...changes })),
    [],
  );
  // A fork's form is drawn by scripts.
  const isPlainForm = !fork;
  const adoptForm = useCallback(
    (form: HTMLFormElement | null) =>
      void (form && isPlainForm && changeOptions(optionsInForm(form))),
    [changeOptions, isPlainForm],
  );
  return { options, changeOptions, adoptForm };
}
