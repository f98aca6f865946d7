import { curlExample } from '@/lib/http/openapi/example';
import { fieldsOf, membersOf } from '@/lib/http/openapi/fields';
import { jsonSchemaOf } from '@/lib/http/openapi/json-schema';
import { type Call, CALLERS } from '@/lib/http/openapi/operation';
import { STATUS } from '@/lib/http/problems';
import { Command } from './command';
import { FieldList } from './field-list';

function Reply({ status, reply }: Call) {
  if (reply === undefined) return <p>Replies {status}, with no body.</p>;
  if (typeof reply === 'string') {
    return (
      <p>
        Replies {status}, with {reply === '*/*' ? 'the bytes' : reply}.
      </p>
    );
  }
  const schema = jsonSchemaOf(reply);
  if (!schema.properties)
    return (
      <p>
        Replies {status}, with JSON. {schema.description}
      </p>
    );
  return (
    <details>
      <summary className="mb-1 w-fit cursor-pointer rounded-sm">
        Replies {status}, with JSON
      </summary>
      <FieldList fields={membersOf(schema)} />
    </details>
  );
}

export function CallSection({ siteUrl, call }: { siteUrl: string; call: Call }) {
  const { id, method, path, summary, description, caller, errors } = call;
  return (
    <article id={id} className="grid scroll-mt-4 grid-cols-1 gap-3">
      <header>
        <h3 className="text-base font-semibold">
          <a href={`#${id}`} className="rounded-sm hover:underline">
            {summary}
          </a>
        </h3>
        <p className="font-mono text-[13px] wrap-anywhere">
          <span className="font-semibold text-accent">{method}</span> {path}
        </p>
      </header>
      <p>
        {description} {CALLERS[caller]}
      </p>
      <Command>{curlExample(siteUrl, call)}</Command>
      <FieldList fields={fieldsOf(call)} />
      <Reply {...call} />
      {errors && (
        <p className="text-muted">
          Refusals: {errors.map((code) => `${STATUS[code]} ${code}`).join(', ')}
        </p>
      )}
    </article>
  );
}
