import { useCallback, useState } from 'react';
import type { EditorSettings } from '@/lib/shared/pages/editor-settings';
import type { Fork } from './fork/fork';
import { type ChangeOptions, initialOptions, optionsInForm } from './options';

/** `adoptForm` is the form's ref: it keeps what was filled in while scripts were loading. */
export function useOptions(settings: EditorSettings, fork?: Fork) {
  const [options, setOptions] = useState(
    () => fork?.edits?.options ?? initialOptions(settings, fork?.source),
  );
  const changeOptions: ChangeOptions = useCallback(
    (changes) => setOptions((now) => ({ ...now, ...changes })),
    [],
  );
  const adoptForm = useCallback(
    (form: HTMLFormElement | null) => void (form && changeOptions(optionsInForm(form))),
    [changeOptions],
  );
  return { options, changeOptions, adoptForm };
}
