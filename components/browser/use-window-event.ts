import { useEffect, useEffectEvent } from 'react';

type Events = WindowEventMap & Pick<DocumentEventMap, 'visibilitychange'>;

/** Listens in the capturing phase, so before CodeMirror does. */
export function useWindowEvent<Name extends keyof Events>(
  name: Name,
  listener: (event: Events[Name]) => void,
): void {
  const onEvent = useEffectEvent(listener);
  useEffect(() => {
    const listen = (event: Event) => onEvent(event as Events[Name]);
    window.addEventListener(name, listen, true);
    return () => window.removeEventListener(name, listen, true);
  }, [name]);
}
