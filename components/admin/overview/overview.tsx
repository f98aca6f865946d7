'use client';

import { Waiting } from '../../ui/list';
import { Section } from '../../ui/section';
import { buttonClass } from '../../ui/button';
import { Busiest } from './busiest';
import { Charts } from './charts';
import { DeadLetters } from './dead-letters';
import { Health } from './health';
import { ScansBehind, useOverview } from './scans-behind';

export function Overview({ isAdmin }: { isAdmin: boolean }) {
  const query = useOverview();
  const { data } = query;
  return (
    <>
      <h1 className="text-xl font-semibold">Overview</h1>
      {isAdmin ? (
        <>
          <Health />
          <h2 className="-mb-2 text-base font-semibold">Activity</h2>
        </>
      ) : (
        <ScansBehind />
      )}
      {data ? <Charts days={data.days} /> : <Waiting query={query} />}
      <div>
        {data && <Busiest busiest={data.busiest} />}
        {isAdmin && <DeadLetters />}
        <Section
          id="audit"
          title="Audit record"
          about="Every takedown, restore, erasure, ban, block, reset link and invitation, and every preview of a paste that is not public."
        >
          <a
            download
            href="/api/v1/admin/audit"
            className={buttonClass('outline', 'justify-self-start')}
          >
            Export as JSON Lines
          </a>
        </Section>
      </div>
    </>
  );
}
