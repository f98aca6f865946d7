import type { Operation } from '@/lib/http/openapi/describe';
import { STATUS } from '@/lib/shared/api/error-statuses';
import { Command } from './command';
import { FieldList } from './field-list';

function Reply({ status, reply }: Operation) {
  if (reply === undefined) return <p>Returns {status} with no body.</p>;
  if (typeof reply === 'string') {
    return (
      <p>
        Returns {status} with {reply === '*/*' ? 'the paste’s content' : reply}.
      </p>
    );
  }
  if (reply.members.length === 0)
    return (
      <p>
        Returns {status} with JSON. {reply.note}
      </p>
    );
  return (
    <details>
      <summary className="mb-1 w-fit cursor-pointer rounded-sm pointer-coarse:py-3">
        Returns {status} with JSON
      </summary>
      <FieldList fields={reply.members} />
    </details>
  );
}

export function CallSection({ call }: { call: Operation }) {
  const { id, method, origin, path, summary, description, command, errors } = call;
  return (
    <article id={id} className="grid scroll-mt-4 grid-cols-1 gap-3">
      <header>
        <h3 className="text-base font-semibold">
          <a href={`#${id}`} className="rounded-sm hover:underline">
            {summary}
          </a>
        </h3>
        <p className="font-mono text-[13px] wrap-anywhere">
          <span className="font-semibold text-accent">{method}</span> {origin}
          {path}
        </p>
      </header>
      <p>{description}</p>
      <Command>{command}</Command>
      <FieldList fields={[...call.parameters, ...call.bodyMembers]} />
      <Reply {...call} />
      {errors.length > 0 && (
        <p className="text-muted">
          Errors: {errors.map((code) => `${STATUS[code]} ${code}`).join(', ')}
        </p>
      )}
    </article>
  );
}
