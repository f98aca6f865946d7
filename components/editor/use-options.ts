import { useCallback, useState } from 'react';
import type { EditorSettings, ForkSource } from '@/lib/shared/pages/editor-settings';
import { type ChangeOptions, initialOptions, optionsInForm } from './options';

/** `adoptForm` is the form's ref: it keeps what was filled in while scripts were loading. */
export function useOptions(settings: EditorSettings, fork?: ForkSource) {
  const [options, setOptions] = useState(() => initialOptions(settings, fork));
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
