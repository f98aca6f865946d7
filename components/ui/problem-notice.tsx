import {
  Ban,
  Clock,
  CloudOff,
  Flame,
  Hourglass,
  LockKeyhole,
  Scale,
  SearchX,
  Trash2,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Problem } from '@/lib/shared/api/api-types';
import { TopBar } from './top-bar';
import { buttonClass } from './button';
import { Notice } from './notice';

export type ShownProblem = Pick<Problem, 'code' | 'detail' | 'reason' | 'held' | 'superseded'>;

const GONE = {
  expired: { title: 'Expired', Icon: Clock },
  deleted: { title: 'Deleted', Icon: Trash2 },
  burned: { title: 'Already read', Icon: Flame },
  takedown: { title: 'Taken down', Icon: Ban },
  legal: { title: 'Unavailable for legal reasons', Icon: Scale },
};

export function problemHeading({ code, reason, held }: ShownProblem) {
  if (reason) return GONE[reason];
  if (code === 'not_found') return { title: 'Not found', Icon: SearchX };
  if (code === 'unauthenticated') return { title: 'Members only', Icon: LockKeyhole };
  if (held) return { title: 'Waiting for a safety check', Icon: Hourglass };
  if (code === 'pending') return { title: 'Not ready yet', Icon: Hourglass };
  return { title: 'Not available', Icon: CloudOff };
}

export function ProblemNotice(props: {
  siteName: string;
  problem: ShownProblem;
  children?: ReactNode;
  /** In place of the link to a new paste. */
  action?: ReactNode;
}) {
  const { siteName, problem, children, action } = props;
  const { title, Icon } = problemHeading(problem);
  return (
    <>
      <TopBar siteName={siteName} />
      <Notice icon={<Icon />} title={title}>
        <p className="text-base text-balance text-muted">{problem.detail}</p>
        {children}
        {problem.code === 'pending' ? (
          <p className="text-muted noscript:hidden">
            The paste will open here as soon as it is ready.
          </p>
        ) : (
          action || (
            <a href="/" className={buttonClass('primary', 'mt-2')}>
              New paste
            </a>
          )
        )}
      </Notice>
    </>
  );
}
