/**
 * Leaves the page of an older version for the newest, unless its link is to that very version.
 * Only the browser sees a link's lines and key. Its source is copied into such a page, so it can
 * use nothing from outside itself.
 */
export function goToNewest(isDeleted = false): void {
  const { pathname, search, hash } = location;
  // The server's redirect adds `from` or `pinned`, so this cannot go round in a circle.
  const isPinned = /[?&](?:from|pinned|restore)\b/.test(search);
  if (isPinned || (!isDeleted && /[#&]L\d/.test(hash))) return;
  const kept = hash.split(/[#&]/).filter((part) => part && !/^L\d|^formatted$/.test(part));
  location.replace(`/latest/${/\w+/.exec(pathname)}${kept.length > 0 ? `#${kept.join('&')}` : ''}`);
}
