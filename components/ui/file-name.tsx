/** Characters that reorder text could hide a name's extension, so they are shown. */
export const shownName = (name: string) => name.replace(/\p{Bidi_Control}/gu, '\ufffd');

/** A file's path in a list. Where there is no room for all of it, its folders are cut short first. */
export function FileName({ name }: { name: string }) {
  const shown = shownName(name);
  const at = shown.lastIndexOf('/');
  return (
    <span className="file-name" title={shown}>
      {at > 0 && <bdi className="folders">{shown.slice(0, at)}</bdi>}
      <bdi>{shown.slice(Math.max(at, 0))}</bdi>
    </span>
  );
}
