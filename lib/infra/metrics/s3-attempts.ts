// The S3 clients are made before the services are, so they report through a channel.
import { channel } from 'node:diagnostics_channel';
import type { S3Client, S3ServiceException } from '@aws-sdk/client-s3';

type Outcome = 'answered' | 'throttled' | 'failed';

const attempts = channel('pastewell.s3.attempt');

/** MinIO says SlowDownRead or SlowDownWrite, and some stores answer 429. */
function outcomeOf({ name, $metadata }: Partial<S3ServiceException>): Outcome {
  const status = $metadata?.httpStatusCode;
  if (name?.startsWith('SlowDown') || status === 429) return 'throttled';
  return status === 404 ? 'answered' : 'failed';
}

export function reportAnswered(): void {
  attempts.publish('answered');
}

/** This step lies inside the SDK's retries, so it also sees the refusals that a retry hides. */
export function reportingAttempts(client: S3Client): S3Client {
  client.middlewareStack.add(
    (next) => async (call) => {
      const result = await next(call).catch((error: unknown) => {
        attempts.publish(error instanceof Error ? outcomeOf(error) : 'failed');
        throw error;
      });
      reportAnswered();
      return result;
    },
    { step: 'deserialize', priority: 'high', name: 'reportAttempts' },
  );
  return client;
}

/** The counts go on rising for as long as the process runs. */
export function countS3Attempts(): Record<Outcome, number> {
  const counts = { answered: 0, throttled: 0, failed: 0 };
  attempts.subscribe((outcome) => counts[outcome as Outcome]++);
  return counts;
}
