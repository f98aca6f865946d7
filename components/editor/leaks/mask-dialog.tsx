import type { Text } from '@codemirror/state';
import { Fragment, useEffect, useState } from 'react';
import { type Category, MASKED_AT } from '@/lib/shared/redaction/levels';
import { countOf, formatCount } from '@/lib/shared/units/count';
import { WorkerClient } from '../../browser/worker-client';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import type { Written } from '../files/written';
import type { ChangedLine } from './changed-lines';
import { forEditor, questionOf, type Redacted, TIME_LIMIT_MS } from './check-for-leaks';
import { Place } from './leak-dialog';
import type { MaskQuestion, Preview } from './mask.worker';

const LABELS: Record<Category, string> = {
  secret: 'Credentials',
  ip: 'IP addresses',
  email: 'Email addresses',
  user: 'Home folders',
};

// The bundler finds a worker by this exact form, and the test keeps it out of the server's bundle.
function startWorker(): Worker {
  if (typeof window === 'undefined') throw new Error('Workers run only in the browser.');
  else return new Worker(new URL('./mask.worker.ts', import.meta.url));
}

function usePreview(given: Written | File, categories: readonly Category[]) {
  // Nothing can be edited under the dialog.
  const [work] = useState(given);
  const [last, setLast] = useState<Preview<Text> & Pick<MaskQuestion, 'categories'>>();
  const [totals, setTotals] = useState<Preview['counts']>();
  const [failure, setFailure] = useState<string>();
  useEffect(() => {
    let isWanted = true;
    const client = new WorkerClient<MaskQuestion, Preview>(startWorker);
    void client.ask({ work: questionOf(work), categories }, TIME_LIMIT_MS).then(async (reply) => {
      client.stop();
      if (!reply) return;
      if ('failure' in reply) return setFailure(reply.failure);
      const redacted = await forEditor(reply.answer.redacted);
      if (!isWanted) return;
      setLast({ ...reply.answer, redacted, categories });
      setTotals((first) => first ?? reply.answer.counts);
    });
    return () => {
      isWanted = false;
      client.stop();
    };
  }, [work, categories]);
  return { preview: last, isCurrent: last?.categories === categories, totals, failure };
}

function Change({ changes, rest, ...place }: ChangedLine) {
  return (
    <li className="px-3 py-2">
      <span className="text-xs text-muted">
        <Place {...place} />
      </span>
      <code className="block font-mono text-xs">
        {changes.map(({ lead, removed, added }, at) => (
          <Fragment key={at}>
            {lead}
            <del className="bg-danger-tint text-danger">{removed}</del>
            <ins className="inline-block bg-accent-tint font-semibold no-underline">{added}</ins>
          </Fragment>
        ))}
        {rest}
      </code>
    </li>
  );
}

function summaryOf({ lines, lineCount }: Preview<Text>): string {
  if (lineCount === 0) return 'Nothing is chosen.';
  const sample = lines.length < lineCount ? ` Here are ${lines.length} of them.` : '';
  return `${countOf(lineCount, 'line')} will change.${sample}`;
}

interface MaskDialogProps {
  work: Written | File;
  onMask(redacted: Redacted, firstLine?: number): void;
  onClose(): void;
}

/** Shows what masking would change, before it does. */
export function MaskDialog({ work, onMask, onClose }: MaskDialogProps) {
  const [chosen, setChosen] = useState(MASKED_AT.all);
  const { preview, isCurrent, totals = {}, failure } = usePreview(work, chosen);
  const present = MASKED_AT.all.filter((category) => totals[category]);
  const toggle = (category: Category) =>
    setChosen(MASKED_AT.all.filter((each) => chosen.includes(each) !== (each === category)));

  let status = 'Looking through the text…';
  if (failure) status = `Nothing was masked. ${failure}`;
  else if (preview && present.length === 0)
    status = 'No credentials, IP addresses, email addresses or home folders were found.';
  else if (preview && isCurrent) status = summaryOf(preview);

  return (
    <Dialog title="Mask before sharing" onClose={onClose}>
      <p role="status" className={failure ? 'text-danger' : 'text-muted'}>
        {status}
      </p>
      {preview && present.length > 0 && !failure && (
        <>
          <fieldset className="my-3 grid gap-x-4 min-[26rem]:grid-cols-2">
            <legend className="sr-only">What to mask</legend>
            {present.map((category) => (
              <label
                key={category}
                className="flex cursor-pointer items-center gap-2 py-1 pointer-coarse:py-3"
              >
                <input
                  type="checkbox"
                  className="size-4 shrink-0"
                  checked={chosen.includes(category)}
                  onChange={() => toggle(category)}
                />
                {LABELS[category]}{' '}
                <span className="text-muted tabular-nums">
                  {formatCount(totals[category] ?? 0)}
                </span>
              </label>
            ))}
          </fieldset>
          <ul
            aria-label="Changes"
            aria-busy={!isCurrent}
            tabIndex={0}
            className="max-h-[min(20rem,40dvh)] divide-y divide-line overflow-y-auto rounded-lg border border-line bg-bar empty:hidden"
          >
            {preview.lines.map((line, at) => (
              <Change key={at} {...line} />
            ))}
          </ul>
          <div className="mt-4 flex justify-end gap-2">
            <Button variant="outline" onClick={onClose}>
              Cancel
            </Button>
            <Button
              variant="primary"
              disabled={!isCurrent || preview.lineCount === 0}
              onClick={() => onMask(preview.redacted, preview.lines[0]?.line)}
            >
              Apply
            </Button>
          </div>
        </>
      )}
    </Dialog>
  );
}
