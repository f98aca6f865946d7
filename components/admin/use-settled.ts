import { useEffect, useState } from 'react';

const TYPING_PAUSE_MS = 250;

/** Follows a value that is being typed, whenever the typing pauses. */
export function useSettled<Value>(typed: Value): Value {
  const [settled, settle] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(settle, TYPING_PAUSE_MS, typed);
    return () => clearTimeout(timer);
  }, [typed]);
  return settled;
}
