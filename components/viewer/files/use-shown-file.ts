import { type MouseEvent, useMemo, useState } from 'react';
import { formatFragment, parseFragment } from '@/lib/shared/paste/fragment';
import { useHydrated } from '../../browser/use-browser-fact';
import { replaceAddress, useHash } from '../../browser/use-hash';
import type { ListedFile, Several } from '../content';
import { useWork } from '../use-work';

export const findFile = ({ files }: Several, name: string) =>
  files.find((file) => file.name.normalize() === name.normalize());

/** The file that the address names. Until that has arrived, the one before it stays. */
export function useShownFile(several: Several) {
  const { key, filter, file: asked } = parseFragment(useHash());
  const isHydrated = useHydrated();
  const named = asked === undefined ? undefined : findFile(several, asked);
  const wanted = named ?? findFile(several, several.first.name ?? '');
  const [content, setContent] = useState(several.first);
  const open = useMemo(() => (wanted ? async () => wanted.open() : null), [wanted]);
  const { value, failure, retry } = useWork(open);
  if (value && value !== content) setContent(value);

  const hrefOf = ({ name }: ListedFile) => formatFragment({ key, filter, file: name });

  /** Each file has its own history entry, in which the reader's place is kept. */
  function show(file: ListedFile): void {
    if (file !== wanted) history.pushState({ ...history.state, place: undefined }, '');
    else if (failure) retry();
    replaceAddress(hrefOf(file));
  }

  /** With no scripts it leads to the file's raw link. */
  const linkTo = (file: ListedFile) => ({
    href: isHydrated ? hrefOf(file) : (file.rawUrl ?? ''),
    onClick(event: MouseEvent) {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      show(file);
    },
  });

  return { content, wanted, missing: named ? undefined : asked, failure, retry, show, linkTo };
}
