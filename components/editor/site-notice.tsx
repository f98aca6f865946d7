/** The operator's line on the front page. It is in the server's HTML, so nothing moves for it. */
export function SiteNotice({ text }: { text?: string }) {
  if (!text) return null;
  return (
    <aside
      aria-label="Notice"
      dir="auto"
      className="shrink-0 bg-accent-tint px-4 py-1.5 text-center text-[13px] wrap-anywhere"
    >
      {text}
    </aside>
  );
}
