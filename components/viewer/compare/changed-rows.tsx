import { memo } from 'react';
import { countOf, formatCount } from '@/lib/shared/units/count';
import { shownName } from '../../ui/file-name';
import type { FileRow, LineRow, Row } from './comparison';
import type { Line } from './mark-words';

function FileHead({ name, added, removed, notes }: FileRow) {
  return (
    <div className="compare-file">
      {name !== '' && (
        <h2>
          <bdi>{shownName(name)}</bdi>
          {added + removed > 0 && (
            <small>
              +{formatCount(added)} −{formatCount(removed)}
            </small>
          )}
        </h2>
      )}
      {notes.length > 0 && <p>{notes.join(' ')}</p>}
    </div>
  );
}

function Text({ line, as }: { line: Line | undefined; as?: 'del' | 'ins' }) {
  if (!line) return <span className="absent" />;
  const Tag = as ?? 'span';
  return (
    <Tag className="text">
      {line.parts.map((part, at) => (at % 2 === 1 ? <mark key={at}>{part}</mark> : part))}
      {line.ending && <small>{line.ending}</small>}
    </Tag>
  );
}

/** The number is drawn from an attribute, so that copying the lines leaves it out. */
const LineNumber = ({ line }: { line?: Line }) => <span aria-hidden data-line={line?.number} />;

function SideBySide({ kind, before, after }: LineRow) {
  const isChanged = kind === 'changed';
  return (
    <div className="compare-row split">
      <LineNumber line={before} />
      <Text line={before} as={isChanged ? 'del' : undefined} />
      <LineNumber line={after} />
      <Text line={after} as={isChanged ? 'ins' : undefined} />
    </div>
  );
}

function Unified({ kind, before, after }: LineRow) {
  return (
    <div className="compare-row">
      <LineNumber line={before} />
      <LineNumber line={after} />
      <Text line={after ?? before} as={kind === 'same' ? undefined : after ? 'ins' : 'del'} />
    </div>
  );
}

/** In one column, all the lines that a change removed come before those that it added. */
function inOneColumn(rows: Row[]): Row[] {
  const ordered: Row[] = [];
  const added: Row[] = [];
  for (const row of rows) {
    if (row.kind !== 'changed') {
      ordered.push(...added.splice(0), row);
      continue;
    }
    if (row.before) ordered.push({ ...row, after: undefined });
    if (row.after) added.push({ ...row, before: undefined });
  }
  return [...ordered, ...added];
}

export const ChangedRows = memo(function ChangedRows(props: { rows: Row[]; isSplit: boolean }) {
  const { rows, isSplit } = props;
  const Lines = isSplit ? SideBySide : Unified;
  return (
    <div className="compare-batch">
      {(isSplit ? rows : inOneColumn(rows)).map((row, at) => {
        if (row.kind === 'file') return <FileHead key={at} {...row} />;
        if (row.kind !== 'gap') return <Lines key={at} {...row} />;
        return (
          <p key={at} className="compare-gap">
            {countOf(row.lines, 'unchanged line')}
          </p>
        );
      })}
    </div>
  );
});
