import { useEffect, useState } from 'react';

const SHOWN_MS_PER_CHARACTER = 60;
const LEAST_SHOWN_MS = 2000;

/** A few words on how an action went, which screen readers speak. */
export function useToast() {
  const [toast, setToast] = useState<{ text: string } | null>(null);

  useEffect(() => {
    if (!toast) return;
    const ms = Math.max(LEAST_SHOWN_MS, toast.text.length * SHOWN_MS_PER_CHARACTER);
    const timer = setTimeout(() => setToast(null), ms);
    return () => clearTimeout(timer);
  }, [toast]);

  const element = (
    <p
      aria-live="polite"
      className="pointer-events-none fixed bottom-14 left-1/2 z-10 w-max max-w-[90vw] -translate-x-1/2 rounded-lg bg-ink font-medium text-page not-empty:px-3.5 not-empty:py-2 not-empty:shadow-lg print:hidden"
    >
      {toast?.text}
    </p>
  );
  return { element, say: (text: string) => setToast({ text }) };
}
