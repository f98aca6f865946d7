import type { Operation } from '@/lib/http/openapi/describe';
import type { Field } from '@/lib/http/openapi/fields';
import { STATUS } from '@/lib/shared/api/error-statuses';
import { errorAnchor } from './errors';
import { FieldList, innerFields, inWords } from './field-list';
import { Part } from './part';
import { Prose } from './prose';

function Fields({ title, fields }: { title: string; fields: Field[] }) {
  if (fields.length === 0) return null;
  return (
    <>
      <h4>{title}</h4>
      <FieldList fields={fields} />
    </>
  );
}

function replyInWords({ status, reply, orAs }: Operation): string {
  if (reply === undefined) return `${status} with no body.`;
  if (reply === '*/*') return `${status} with the paste's bytes.`;
  if (typeof reply === 'string') return `${status} with \`${reply}\`.`;
  const { title, description = '' } = reply.titled;
  const json = title ? `JSON: ${inWords(reply.titled)}` : 'JSON';
  return `${status} with ${json}${orAs ? `, or with \`${orAs}\`` : ''}. ${description}`;
}

export function CallSection({ call }: { call: Operation }) {
  const { id, method, origin, path, summary, parameters, reply } = call;
  const placed = (place: Field['in']) => parameters.filter((field) => field.in === place);
  const errors = call.errors.toSorted((a, b) => STATUS[a] - STATUS[b]);
  return (
    <Part id={id} title={summary}>
      <p className="request-line">
        <b>{method}</b> {origin}
        {path}
      </p>
      <Prose text={call.description} />
      <p className="text-muted">{call.access}</p>
      <pre>{call.command}</pre>
      {/* The request line already shows the rest. */}
      <Fields title="Path" fields={placed('path').filter(({ description }) => description)} />
      <Fields title="Query" fields={placed('query')} />
      <Fields title="JSON body" fields={call.bodyMembers} />
      <Fields title="Headers" fields={placed('header')} />
      <h4>Reply</h4>
      <Prose text={replyInWords(call)} />
      {typeof reply === 'object' && <FieldList fields={innerFields(reply.titled)} />}
      <Fields title="Reply headers" fields={call.replyHeaders} />
      {errors.length > 0 && (
        <>
          <h4>Errors</h4>
          <p className="error-links">
            {errors.map((code) => (
              <a key={code} href={`#${errorAnchor(code)}`}>{`${STATUS[code]} ${code}`}</a>
            ))}
          </p>
        </>
      )}
    </Part>
  );
}
