import type { PastePageData } from '@/lib/shared/pages/page-data';
import type { PasteView } from '@/lib/shared/pages/paste-view';

/** Puts back the first lines that the server left out of a page's data, since its rows hold them. */
export function withPreview({ view, previewInRows }: PastePageData): PasteView {
  if (view.kind !== 'text' || !previewInRows) return view;
  const rows = Array.from(document.querySelectorAll('.row'), (row) => row.textContent);
  const preview = rows.join('\n') + previewInRows.ending;
  // A proxy may have rewritten the HTML, as some do to hide email addresses. Then the text is fetched.
  const isIntact = checksum(preview) === previewInRows.checksum;
  return { ...view, preview, complete: view.complete && isIntact };
}

/** FNV-1a over code units. It is for accidents, not attacks. */
export function checksum(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}
