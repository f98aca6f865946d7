'use client';

import { useEffect, useState } from 'react';
import type { Page, RestoreResult, TakedownItem } from '@/lib/shared/api/moderation-types';
import { useRefresh } from '../../account/use-account';
import { sendJson, withQuery } from '../../browser/api';
import { FormDialog } from '../../ui/form-dialog';
import { List, useList } from '../../ui/list';
import { TextLink } from '../../ui/text';
import { useNews } from '../../ui/use-news';
import { useSettled } from '../use-settled';
import { FilterFields } from './filter-fields';
import { type Filters, takedownsAddress } from './filters';
import { NotRestored, restoreNews } from './restore-results';
import { TakedownRow } from './takedown-row';

const PATH = '/admin/takedowns';

export function Takedowns({ initial }: { initial: Filters }) {
  const [typed, setTyped] = useState(initial);
  const filters = useSettled(typed);
  useEffect(() => history.replaceState(null, '', takedownsAddress(filters)), [filters]);

  const list = useList<TakedownItem>(PATH, filters);
  const refresh = useRefresh(PATH);
  const { news, tell } = useNews();
  const [results, setResults] = useState<RestoreResult[]>([]);

  /** The server restores a page at a time. What was done before a failure stays done, and is told. */
  async function restore(which: Record<string, string>): Promise<void> {
    const done: RestoreResult[] = [];
    let cursor: string | null = '';
    try {
      while (cursor !== null) {
        const path = withQuery(`${PATH}/restore`, { ...which, cursor });
        const page: Page<RestoreResult> = await sendJson('POST', path);
        done.push(...page.items);
        cursor = page.nextCursor;
      }
    } finally {
      // A refresh could remove the row, and with it the dialog that tells of the failure.
      if (cursor !== '') await refresh();
      setResults(done);
      if (cursor === null) tell(restoreNews(done));
      else
        tell(
          done.length > 0 &&
            `${restoreNews(done)} It then stopped on an error, so check the list for what is left.`,
        );
    }
  }

  const { banRef, account, reason } = filters;
  const isNarrowed = (banRef + account + reason).trim() !== '';
  const isFiltered = Object.values(filters).some(Boolean);
  return (
    <>
      <div className="flex min-h-8 items-center justify-between gap-3">
        <h1 className="text-xl font-semibold">Takedowns</h1>
        {isNarrowed && list.items.length > 0 && (
          <FormDialog
            opener={{ label: 'Restore all' }}
            title="Restore all these pastes?"
            action="Restore all"
            onSubmit={() => restore(filters)}
          >
            <p className="text-muted">
              This restores every paste that matches the filters, including any that are not on the
              page yet. Legal demands stay down, and no ban is lifted. Keep this page open until it
              finishes.
            </p>
          </FormDialog>
        )}
      </div>
      <FilterFields filters={typed} onChange={setTyped} />
      {banRef && (
        <p>
          Showing the takedowns of one ban. <TextLink href={PATH}>Show all takedowns</TextLink>
        </p>
      )}
      {news}
      <NotRestored results={results} />
      <List
        label="Takedowns"
        list={list}
        empty={isFiltered ? 'No takedown matches these filters.' : 'Nothing is taken down.'}
      >
        {(item) => (
          <TakedownRow
            key={item.id}
            item={item}
            withinBan={banRef !== ''}
            restore={(seenReason) => restore({ id: item.id, seenReason })}
          />
        )}
      </List>
    </>
  );
}
