import { ERROR_MEANINGS } from '@/lib/http/openapi/error-meanings';
import type { Field } from '@/lib/http/openapi/fields';
import { STATUS } from '@/lib/shared/api/error-statuses';
import type { ErrorCode } from '@/lib/shared/errors';
import { FieldList } from './field-list';
import { Prose } from './prose';

export const errorAnchor = (code: ErrorCode) => `error-${code}`;

export function Errors({ members }: { members: Field[] }) {
  return (
    <>
      <Prose text="Errors use the RFC 9457 format, with a `Retry-After` header if you should try again later. Any call can answer `invalid_request`, `unauthenticated`, `forbidden`, `rate_limited` or `unavailable`. Each call lists its other errors." />
      <dl className="fields">
        {(Object.keys(ERROR_MEANINGS) as ErrorCode[]).map((code) => (
          <div key={code} id={errorAnchor(code)}>
            <dt>{`${STATUS[code]} ${code}`}</dt>
            <dd className="untyped">
              <Prose text={ERROR_MEANINGS[code]} />
            </dd>
          </div>
        ))}
      </dl>
      <h4>Fields of an error</h4>
      <FieldList fields={members} />
    </>
  );
}
