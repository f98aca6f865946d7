import { WorkerClient } from '../../browser/worker-client';

const TIME_LIMIT_MS = 30_000;

/** Rejects with a sentence for the user. */
export async function askOnce<Question, Answer>(
  start: () => Worker,
  question: Question,
): Promise<Answer> {
  const client = new WorkerClient<Question, Answer>(start);
  const reply = await client.ask(question, TIME_LIMIT_MS);
  client.stop();
  if (reply && 'answer' in reply) return reply.answer;
  throw new Error(reply?.failure);
}
