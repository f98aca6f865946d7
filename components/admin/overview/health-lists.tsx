import type { ReactNode } from 'react';
import type { JobBacklog, ServiceHealth } from '@/lib/shared/api/health-types';
import { formatCount } from '@/lib/shared/units/count';
import { Facts, Tag } from '../../ui/text';
import { TimeAgo } from '../../ui/time';

const STATES = {
  answering: { label: 'Answering', tone: 'accent' },
  quiet: { label: 'No failures', tone: 'accent' },
  failing: { label: 'Needs attention', tone: 'warning' },
  unknown: { label: 'Unknown', tone: 'plain' },
} as const;

function Card({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="rounded-xl border border-line bg-raised px-4 pt-3 pb-1">
      <h3 className="pb-1 font-semibold">{title}</h3>
      {children}
    </div>
  );
}

export function Services({ services }: { services: ServiceHealth[] }) {
  return (
    <Card title="Services">
      <ul aria-label="Services" className="divide-y divide-line">
        {services.map(({ key, name, state }) => (
          <li key={key} className="flex items-baseline justify-between gap-3 py-2">
            {name}
            <span className="shrink-0 text-[13px]">
              <Tag tone={STATES[state].tone}>{STATES[state].label}</Tag>
            </span>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Backlog({ topic, waiting, failing, dead, dueSince }: JobBacklog) {
  return (
    <li className="flex flex-wrap items-baseline justify-between gap-x-3 gap-y-1 py-2">
      <span className="font-mono text-[13px]">{topic}</span>
      <Facts>
        {waiting > failing && <span>{formatCount(waiting - failing)} waiting</span>}
        {dueSince && (
          <span>
            Due <TimeAgo iso={dueSince} />
          </span>
        )}
        {failing > 0 && <Tag tone="warning">{formatCount(failing)} retrying</Tag>}
        {dead > 0 && <Tag tone="warning">{formatCount(dead)} failed</Tag>}
      </Facts>
    </li>
  );
}

export function Backlogs({ backlogs }: { backlogs: JobBacklog[] | null }) {
  return (
    <Card title="Job backlogs">
      {backlogs?.length ? (
        <ul aria-label="Job backlogs" className="divide-y divide-line">
          {backlogs.map((backlog) => (
            <Backlog key={backlog.topic} {...backlog} />
          ))}
        </ul>
      ) : (
        <p className="py-2 text-muted">
          {backlogs ? 'No job is waiting.' : 'This instance cannot read the backlogs.'}
        </p>
      )}
    </Card>
  );
}
