import { type ReactNode, useEffect, useRef, useState } from 'react';

/** Tells of a change, and takes the focus from a button that the change has removed. */
export function useNews() {
  const [news, setNews] = useState<{ text: ReactNode } | null>(null);
  const line = useRef<HTMLParagraphElement>(null);

  useEffect(() => {
    if (!news) return;
    // By then the dialog that asked has closed, and nothing outside an open one can be focused.
    const frame = requestAnimationFrame(() => line.current?.focus());
    return () => cancelAnimationFrame(frame);
  }, [news]);

  return {
    tell: (text: ReactNode) => setNews({ text }),
    news: (
      <p
        ref={line}
        role="status"
        tabIndex={-1}
        className="wrap-anywhere text-accent outline-none empty:sr-only"
      >
        {news?.text}
      </p>
    ),
  };
}
