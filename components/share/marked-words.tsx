const WORD = /[\p{L}\p{M}\p{N}]+/gu;

/** Marks each word of a search where it is in the text, in any case. */
export function MarkedWords({ text, search }: { text: string; search: string }) {
  // They hold no punctuation, so they need no escaping. A longer word goes before its own start.
  const words = search.match(WORD)?.sort((a, b) => b.length - a.length);
  if (!words) return text;
  return text.split(new RegExp(`(${words.join('|')})`, 'iu')).map((part, at) =>
    at % 2 === 0 ? (
      part
    ) : (
      <mark key={at} className="rounded-xs bg-warning-tint font-semibold text-warning">
        {part}
      </mark>
    ),
  );
}
