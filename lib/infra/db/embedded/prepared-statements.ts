import { type PGlite, protocol } from '@electric-sql/pglite';
import { parseRows, type RunStatement } from '../statement';

const { serialize, messages } = protocol;

/** Planning costs more than these statements do. A plan made for an empty table must stay good. */
const PLAN_ONCE = `
  SELECT FROM set_config('plan_cache_mode', 'force_generic_plan', true) a,
    set_config('enable_seqscan', 'off', true) b`;

/** `pglite.query` parses, describes and plans each time. This prepares a statement only once. */
export function preparedStatements(pglite: PGlite): RunStatement {
  const names = new Map<string, string>();
  const send = (...parts: Uint8Array[]) =>
    pglite.execProtocolStream(Buffer.concat([...parts, serialize.sync()]));

  async function execution(text: string, values: string[]): Promise<Uint8Array[]> {
    let name = names.get(text);
    if (name === undefined) {
      name = `pastewell_${names.size}`;
      await send(serialize.parse({ name, text }));
      names.set(text, name);
    }
    return [serialize.bind({ statement: name, values }), serialize.execute()];
  }

  async function run(text: string, parameters: string[]) {
    const replies = await send(
      ...(await execution(PLAN_ONCE, [])),
      ...(await execution(text, parameters)),
    );
    return replies.flatMap((reply) =>
      reply instanceof messages.DataRowMessage && reply.fieldCount > 0 ? [reply.fields] : [],
    );
  }

  // There is one session, so a statement must wait for any transaction that is open in it.
  return async (text, ...parameters) =>
    parseRows(await pglite._runExclusiveTransaction(() => run(text, parameters)));
}
