import { useMutation } from '@tanstack/react-query';
import { countOf } from '@/lib/shared/units/count';
import type { DeadLetter } from '@/lib/shared/api/moderation-types';
import { sendJson } from '../../browser/api';
import { Failure } from '../../ui/failure';
import { List, useList } from '../../ui/list';
import { Section } from '../../ui/section';
import { Facts } from '../../ui/text';
import { useNews } from '../../ui/use-news';
import { useRefresh } from '../../account/use-account';
import { LocalTime } from '../../ui/time';
import { Button } from '../../ui/button';
import { Inert } from '../inert';
import { HEALTH_PATH } from './health';

const PATH = '/admin/dead-letters';

export function DeadLetters() {
  const list = useList<DeadLetter>(PATH);
  const { news, tell } = useNews();
  const retry = useMutation({
    mutationFn: ({ id }: DeadLetter) => sendJson('POST', `${PATH}/${id}/retry`),
    onSuccess: (_, { topic }) => tell(`The ${topic} job is queued again.`),
    onSettled: useRefresh(PATH, HEALTH_PATH),
  });
  const isRetrying = ({ id }: DeadLetter) => retry.isPending && retry.variables.id === id;

  return (
    <Section
      id="dead-letters"
      title="Failed jobs"
      about="Background jobs that failed every attempt (dead letters). Fix the cause, and then retry them."
    >
      {news}
      {retry.error && <Failure error={retry.error} />}
      <List label="Failed jobs" list={list} empty="No job has failed.">
        {(letter) => (
          <li key={letter.id} className="flex items-center gap-3 py-3 pr-3 pl-4">
            <div className="grid min-w-0 flex-1 grid-cols-1 gap-1">
              <p className="font-mono font-medium">{letter.topic}</p>
              {letter.lastError && (
                <p className="wrap-anywhere">
                  <Inert>{letter.lastError}</Inert>
                </p>
              )}
              <Facts>
                <span>{countOf(letter.attempts, 'attempt')}</span>
                <LocalTime iso={letter.deadAt} />
                <span>
                  In the log as <span className="font-mono">{letter.paste}</span>
                </span>
              </Facts>
            </div>
            <Button
              aria-label={`Retry ${letter.topic} for ${letter.paste}`}
              onClick={() => isRetrying(letter) || retry.mutate(letter)}
            >
              Retry
            </Button>
          </li>
        )}
      </List>
    </Section>
  );
}
