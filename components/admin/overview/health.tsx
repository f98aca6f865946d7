import { CircleCheck, Info, OctagonAlert, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Finding, Health as Report } from '@/lib/shared/api/health-types';
import { formatSize } from '@/lib/shared/units/size';
import { useApi } from '../../account/use-account';
import { Button } from '../../ui/button';
import { Waiting } from '../../ui/list';
import { LocalTime, TimeAgo } from '../../ui/time';
import { Backlogs, Services } from './health-lists';

export const HEALTH_PATH = '/admin/health';

const LEVELS = {
  critical: { label: 'Critical', Icon: OctagonAlert, tone: 'bg-danger-tint text-danger' },
  warning: { label: 'Warning', Icon: TriangleAlert, tone: 'bg-warning-tint text-warning' },
  notice: { label: 'Notice', Icon: Info, tone: 'border border-line bg-raised' },
};

function Findings({ label, findings }: { label: string; findings: Finding[] }) {
  return (
    <ul aria-label={label} className="grid grid-cols-1 gap-2">
      {findings.map(({ key, level, message }) => {
        const { label, Icon, tone } = LEVELS[level];
        return (
          <li key={key} className={`flex gap-2.5 rounded-xl px-4 py-2.5 ${tone}`}>
            <Icon
              role="img"
              aria-hidden={false}
              aria-label={label}
              className="mt-0.5 size-4 shrink-0"
            />
            <p className="min-w-0 wrap-anywhere">{message}</p>
          </li>
        );
      })}
    </ul>
  );
}

function Fact({ name, more, children }: { name: string; more?: ReactNode; children: ReactNode }) {
  return (
    <div className="grid grid-cols-[auto_minmax(0,1fr)] content-start items-baseline gap-x-3 px-4 py-3 md:grid-cols-1 max-md:[&>dd]:text-right">
      <dt className="text-muted">{name}</dt>
      <dd className="text-base font-semibold">{children}</dd>
      {more && <dd className="col-span-full text-[13px] wrap-anywhere text-muted">{more}</dd>}
    </div>
  );
}

function KeyFacts({ version, instance, disk, backup }: Report) {
  return (
    <dl className="grid grid-cols-1 divide-line rounded-xl border border-line bg-raised max-md:divide-y md:grid-cols-3 md:divide-x">
      <Fact name="Version" more={`on ${instance}`}>
        {version}
      </Fact>
      <Fact name="Free disk" more={disk && `of ${formatSize(disk.totalBytes)}`}>
        {disk ? formatSize(disk.freeBytes) : 'Not measured'}
      </Fact>
      <Fact name="Last backup" more={backup?.lastAt && <LocalTime iso={backup.lastAt} />}>
        {backup?.lastAt ? <TimeAgo iso={backup.lastAt} /> : backup ? 'None recorded' : 'Unknown'}
      </Fact>
    </dl>
  );
}

function Details({ report }: { report: Report }) {
  const problems = report.findings.filter(({ level }) => level !== 'notice');
  const notices = report.findings.filter(({ level }) => level === 'notice');
  return (
    <>
      <div aria-live="polite">
        {problems.length > 0 ? (
          <Findings label="Problems" findings={problems} />
        ) : (
          <p className="flex gap-2.5 rounded-xl bg-accent-tint px-4 py-2.5 text-accent">
            <CircleCheck aria-hidden className="mt-0.5 size-4 shrink-0" />
            Nothing is failing or behind.
          </p>
        )}
      </div>
      <KeyFacts {...report} />
      <div className="grid grid-cols-1 gap-3 md:grid-cols-2">
        <Services services={report.services} />
        <Backlogs backlogs={report.backlogs} />
      </div>
      {notices.length > 0 && (
        <>
          <h3 className="mt-1 font-semibold">Configuration warnings</h3>
          <Findings label="Configuration warnings" findings={notices} />
        </>
      )}
    </>
  );
}

export function Health() {
  const query = useApi<Report>(HEALTH_PATH);
  // An earlier report would reassure just when the site has stopped answering.
  const report = query.error ? undefined : query.data;
  return (
    <section id="health" aria-labelledby="health-title" className="grid grid-cols-1 gap-3">
      <div className="flex min-h-9 items-center gap-3">
        <h2 id="health-title" className="mr-auto text-base font-semibold">
          Health
        </h2>
        {report && (
          <>
            <p className="text-[13px] text-muted">
              Checked <TimeAgo iso={report.checkedAt} />
            </p>
            <Button onClick={() => query.isFetching || query.refetch()}>
              {query.isFetching ? 'Checking…' : 'Check again'}
            </Button>
          </>
        )}
      </div>
      {report ? <Details report={report} /> : <Waiting query={query} />}
    </section>
  );
}
