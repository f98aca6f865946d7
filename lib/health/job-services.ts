// The services that only jobs call. A call to most would cost quota or send something, so they
// are judged by how those jobs are doing.
import type { Topic } from '@/lib/infra/db/queries/outbox';
import type { Config } from '@/lib/infra/config/config';
import type { TopicBacklog } from '@/lib/infra/db/queries/backlog';
import { countOf } from '@/lib/shared/units/count';
import { DAY, HOUR, MINUTE } from '@/lib/shared/units/duration';
import { describeFromNow } from '@/lib/shared/units/from-now';
import { type CheckedService, critical, type Problem, RUN_CHECK, warning } from './finding';
import type { Records } from './records';
import type { HealthServices } from './services';

/** A dead letter can stay for good, as for a mistyped email, and must not hide the next outage. */
const DEAD_COUNT_FOR_MS = DAY;
const CDN_NAMES = { varnish: 'Varnish', cloudflare: 'Cloudflare', fastly: 'Fastly' };

interface JobService {
  key: string;
  name: string;
  topics: Topic[];
  judge(events: TopicBacklog[], now: number): Problem | null;
}

/** An urgent event is both failing and dead, since it is never given up. */
function failuresOf(problem: (count: number) => Problem): JobService['judge'] {
  return (events, now) => {
    let count = 0;
    for (const { failing, dead, lastDeadAt } of events) {
      const isRecent = now - (lastDeadAt?.getTime() ?? 0) < DEAD_COUNT_FOR_MS;
      count += Math.max(failing, isRecent ? dead : 0);
    }
    return count > 0 ? problem(count) : null;
  };
}

/** A check that gets no answer is put off and does not fail, so only its age shows. */
function scanner(key: string, name: string, topic: Topic, patienceMs: number): JobService {
  return {
    key,
    name,
    topics: [topic],
    judge([events], now) {
      const waitedMs = now - (events?.firstCreatedAt?.getTime() ?? now);
      if (waitedMs <= patienceMs) return null;
      return warning(
        `${name} has not yet checked a paste from ${describeFromNow(-waitedMs)}. Check that it is reachable and within any quota. The log line "An outside scanner gave no answer" has the cause.`,
      );
    },
  };
}

function jobServicesOf({ cdn, mail, scanning, webhook }: Config): JobService[] {
  const all: (JobService | null | undefined | '')[] = [
    cdn && {
      key: 'cdn',
      name: `CDN (${CDN_NAMES[cdn.provider]})`,
      topics: ['paste.changed', 'paste.ended', 'paste.purged'],
      judge: failuresOf((count) =>
        critical(
          `The CDN may still serve deleted pastes, since ${countOf(count, 'purge')} failed. ${RUN_CHECK}`,
        ),
      ),
    },
    mail && {
      key: 'mail',
      name: 'Mail',
      topics: ['user.forgot-password', 'paste.received'],
      judge: failuresOf((count) =>
        warning(`${countOf(count, 'email')} could not be sent. ${RUN_CHECK}`),
      ),
    },
    scanning.clamd && scanner('clamd', 'clamd', 'check.clamd', 15 * MINUTE),
    scanning.virusTotal && scanner('virustotal', 'VirusTotal', 'check.hash', HOUR),
    scanning.safeBrowsingKey && scanner('safe-browsing', 'Safe Browsing', 'check.links', HOUR),
    scanning.webRiskKey && scanner('web-risk', 'Web Risk', 'check.links', HOUR),
    webhook && {
      key: 'moderation-webhook',
      name: 'Moderation webhook',
      topics: ['report.created'],
      judge: failuresOf((count) =>
        warning(
          `MODERATION_WEBHOOK_URL could not be told of ${countOf(count, 'report')}. ${RUN_CHECK}`,
        ),
      ),
    },
  ];
  return all.flatMap((service) => service || []);
}

/** The operator's own, so asking is free. Null on an instance that runs no jobs, and may not reach it. */
export async function probeClamd({ abuse, config, health }: HealthServices) {
  const clamd = config.role !== 'web' && abuse.scanners?.outside.clamd;
  if (!clamd) return null;
  const subject = { bytes: Buffer.from('probe'), sha256: '', links: [] };
  const answer = await health.probes.ask('clamd', () => clamd.check(subject));
  if (answer.ok && answer.value.status === 'answered') return 'answering';
  return warning(`clamd is not answering, so new pastes wait for their virus scan. ${RUN_CHECK}`);
}

function checkInngest(records: Records | null): CheckedService['result'] {
  if (!records) return 'unknown';
  if (!records.isQueueOverdue) return 'quiet';
  return warning(
    'In the last 15 minutes, workers have had to run jobs that Inngest did not start. Check that it is up, is within its plan, and can reach INNGEST_SERVE_ORIGIN. "pastewell check" tests its keys.',
  );
}

export const ALERT_WEBHOOK_KEY = 'alert-webhook';

function checkAlertWebhook({ health: { alertFailure } }: HealthServices) {
  if (alertFailure === null) return 'quiet';
  return warning(
    `An alert has not reached ALERT_WEBHOOK_URL, and will be retried. ${alertFailure}`,
  );
}

/** `probed` holds what is known of a service first hand, by its key. */
export function checkJobServices(
  services: HealthServices,
  records: Records | null,
  probed: Record<string, CheckedService['result'] | null>,
): CheckedService[] {
  const { config } = services;
  const now = services.now();
  const outbox = records?.backlog?.outbox;

  function check({ key, name, topics, judge }: JobService): CheckedService {
    const answer = probed[key];
    if (answer && typeof answer === 'object') return { key, name, result: answer };
    const events = outbox?.filter(({ topic }) => topics.some((own) => own === topic));
    const result = (events && judge(events, now)) ?? answer ?? (events ? 'quiet' : 'unknown');
    return { key, name, result };
  }

  const checked: CheckedService[] = [];
  if (config.inngest && !config.readOnly)
    checked.push({ key: 'inngest', name: 'Inngest', result: checkInngest(records) });
  if (!config.readOnly) checked.push(...jobServicesOf(config).map(check));
  if (config.alertWebhook)
    checked.push({
      key: ALERT_WEBHOOK_KEY,
      name: 'Alert webhook',
      result: checkAlertWebhook(services),
    });
  return checked;
}
