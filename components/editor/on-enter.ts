import type { KeyboardEvent } from 'react';

/** For a field that is filled in on the way to the text. Enter must not save, or be typed there. */
export const onEnter = (done: () => void) => (event: KeyboardEvent) => {
  if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
  event.preventDefault();
  done();
};
