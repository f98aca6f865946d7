import { memo } from 'react';
import { LANGUAGES } from '@/lib/shared/languages/languages';

/** Drawn once, so that React passes over these hundreds of elements on each keystroke. */
export const LanguageOptions = memo(function LanguageOptions() {
  return LANGUAGES.map(({ id, name }) => (
    <option key={id} value={id}>
      {name}
    </option>
  ));
});
