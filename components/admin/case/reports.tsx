import type { QueueItem, Report } from '@/lib/shared/api/moderation-types';
import { REPORT_REASON_NAMES } from '@/lib/shared/api/report-reasons';
import { Facts, Tag } from '../../ui/text';
import { LocalTime } from '../../ui/time';
import { Inert } from '../inert';
import { Part } from './part';
import type { Previewing } from './preview';

const NAMES = new Map<string, string>(Object.entries(REPORT_REASON_NAMES));

export function reasonName({ source, reason }: Report): string {
  return (source === 'visitor' && NAMES.get(reason)) || reason;
}

const FILES_LISTED = 10;

function Flagged({ files, preview }: { files: number[]; preview: Previewing }) {
  const names = preview.query.data?.files;
  if (files.length === 0 || !names) return null;
  return (
    <p className="flex flex-wrap gap-x-3">
      <span className="text-muted">Flagged:</span>
      {files.slice(0, FILES_LISTED).map((file) => (
        <button
          key={file}
          type="button"
          onClick={() => preview.chooseFile(file)}
          className="min-h-6 cursor-pointer rounded-sm text-left text-accent underline underline-offset-2 pointer-coarse:min-h-11"
        >
          <Inert>{names[file - 1]?.name ?? ''}</Inert>
        </button>
      ))}
      {files.length > FILES_LISTED && <span>and {files.length - FILES_LISTED} more</span>}
    </p>
  );
}

export function Reports({ item, preview }: { item: QueueItem; preview: Previewing }) {
  const { reports, openReports } = item;
  if (reports.length === 0) return null;
  const isCut = openReports > reports.length;
  return (
    <Part title="Reports" aside={isCut && `The newest ${reports.length} of ${openReports} open`}>
      <ul
        tabIndex={0}
        aria-label="Reports"
        className="max-h-80 divide-y divide-line overflow-y-auto rounded-xl border border-line bg-raised"
      >
        {reports.map((report) => (
          <li
            key={report.id}
            className="grid grid-cols-1 gap-1 overflow-hidden px-4 py-2.5 wrap-anywhere"
          >
            <Facts>
              <strong className="text-sm font-medium text-ink">
                <Inert>{reasonName(report)}</Inert>
              </strong>
              <span>{report.source === 'visitor' ? 'A visitor' : `Scanner: ${report.source}`}</span>
              <LocalTime iso={report.createdAt} />
              {report.resolvedAt && <Tag>Closed</Tag>}
            </Facts>
            {report.details && (
              <p className="whitespace-pre-wrap">
                <Inert>{report.details}</Inert>
              </p>
            )}
            <Flagged files={report.files} preview={preview} />
          </li>
        ))}
      </ul>
    </Part>
  );
}
