import { useEffect, useState } from 'react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import type { OwnRequest } from '@/lib/shared/api/requests';
import { CopyLinkButton } from '../../share/copy-link-button';
import { DeleteButton } from '../../share/delete-button';
import { describeDeletion } from '../../share/delete-paste';
import { ListedPaste, nameOf } from '../../share/listed-paste';
import { CheckField } from '../../ui/fields';
import { List } from '../../ui/list';
import { TextLink } from '../../ui/text';
import { useRefresh } from '../use-account';
import { DeleteTicked } from './delete-ticked';
import { seenTitles } from './ended-pastes';
import type { Filters } from './filter-values';
import { useOwnPastes } from './use-own-pastes';

const NO_MATCH = 'No paste matches. Change or clear the filters.';
const NOT_SEARCHED =
  'Search looks for whole words in the first 256 KiB of a paste. It does not look inside pastes with a password, a view limit or encryption.';

function Empty({ filters, searchesText }: { filters: Filters; searchesText: boolean }) {
  const { q, syntax, visibility, request } = filters;
  if (q.trim() && searchesText) return `No paste matches. ${NOT_SEARCHED}`;
  if (q.trim() || syntax || visibility) return NO_MATCH;
  if (request === 'any')
    return 'Your inbox is empty. What is sent through your links arrives here.';
  if (request) return 'Your inbox has nothing from this request link.';
  return (
    <>
      Nothing yet. <TextLink href="/">Make a paste</TextLink>, and it will be listed here.
    </>
  );
}

/** Ticks outlast a change of filters, so each keeps its paste. */
function useTicks() {
  const [ticked, setTicked] = useState<PasteMetadata[]>([]);
  const has = (pastes: PasteMetadata[], { id }: PasteMetadata) =>
    pastes.some((paste) => paste.id === id);
  return {
    ticked,
    isTicked: (paste: PasteMetadata) => has(ticked, paste),
    tick: (pastes: PasteMetadata[], isOn: boolean) =>
      setTicked((before) => [
        ...before.filter((paste) => !has(pastes, paste)),
        ...(isOn ? pastes : []),
      ]),
  };
}

interface OwnPastesProps {
  filters: Filters;
  /** The account's request links, which name what was received. */
  links: OwnRequest[];
  searchesText: boolean;
  tell(news: string): void;
}

export function OwnPastes({ filters, links, searchesText, tell }: OwnPastesProps) {
  const list = useOwnPastes(filters, searchesText);
  const refresh = useRefresh('/pastes', '/account');
  const { ticked, isTicked, tick } = useTicks();
  const shownTicks = list.items.filter(isTicked).length;
  const isAll = shownTicks === list.items.length;
  const requestTitles = new Map(links.map(({ id, title }) => [id, title]));

  useEffect(() => {
    for (const { id, title, burn } of list.items) if (burn) seenTitles.set(id, title);
  }, [list.items]);

  async function afterDeleting(pastes: PasteMetadata[], news: string): Promise<void> {
    await refresh();
    tick(pastes, false);
    tell(news);
  }

  const head = (
    <div className="sticky top-0 z-10 flex h-12 items-center justify-between gap-3 rounded-t-xl border-b border-line bg-bar pr-2 pl-4">
      <CheckField
        checked={isAll}
        ref={(box) => void (box && (box.indeterminate = shownTicks > 0 && !isAll))}
        onChange={() => tick(list.items, !isAll)}
      >
        <span className="pl-0.5 text-muted">
          Select all<span className="max-sm:sr-only"> {list.items.length} shown</span>
        </span>
      </CheckField>
      {ticked.length > 0 && (
        <DeleteTicked
          pastes={ticked}
          hidden={ticked.length - shownTicks}
          onDeleted={(news) => afterDeleting(ticked, news)}
          onFailed={refresh}
        />
      )}
    </div>
  );

  return (
    <List
      label="Pastes"
      list={list}
      head={head}
      empty={<Empty filters={filters} searchesText={searchesText} />}
    >
      {(paste) => (
        <li key={paste.id} className="flex pr-4 last:rounded-b-xl has-checked:bg-accent-tint/50">
          <label className="cursor-pointer pt-3.5 pr-3 pl-4">
            <input
              type="checkbox"
              aria-label={`Select ${nameOf(paste)}`}
              checked={isTicked(paste)}
              onChange={({ target }) => tick([paste], target.checked)}
              className="block size-4 scroll-mt-16"
            />
          </label>
          <div className="flex min-w-0 flex-1 pt-1.5 pb-3">
            <ListedPaste
              paste={paste}
              search={filters.q}
              requestTitle={requestTitles.get(paste.requestId ?? '')}
            >
              <CopyLinkButton paste={paste} />
              <DeleteButton
                iconOnly
                paste={paste}
                name={nameOf(paste)}
                onDeleted={(deletion) =>
                  afterDeleting([paste], describeDeletion(nameOf(paste), deletion))
                }
              />
            </ListedPaste>
          </div>
        </li>
      )}
    </List>
  );
}
