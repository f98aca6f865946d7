// Says why a call to a bucket failed and what to change. A store's own message can quote an access
// key, so it is passed on only where it describes the request.
import type { S3Config } from '../../config/stack-config';
import { errorCode, reasonOf } from '../../system-error';
import { type Failure, failureOf, isNotImplemented, statusOf } from './failure';

const NEEDS: Record<string, [doing: string, permissions: string]> = {
  GetObject: ['read from', 's3:GetObject and s3:ListBucket'],
  ListObjectsV2: ['list', 's3:ListBucket'],
  PutObject: ['write to', 's3:PutObject'],
  CopyObject: ['copy within', 's3:GetObject, s3:PutObject and s3:PutObjectTagging'],
  ListObjectVersions: ['list old versions in', 's3:ListBucketVersions'],
  DeleteObjects: ['delete from', 's3:DeleteObject and s3:DeleteObjectVersion'],
};

/** Garage says AccessDenied for all of these, and tells them apart only in its message. */
const UNKNOWN_KEY = /InvalidAccessKeyId|Unauthorized|Forbidden: No such key/;
const WRONG_SECRET = /SignatureDoesNotMatch|Invalid signature/;
const WRONG_TOKEN = /ExpiredToken|InvalidToken/;
const WRONG_REGION =
  /AuthorizationHeaderMalformed|AuthorizationQueryParametersError|Redirect|InvalidRegion|IllegalLocationConstraint/;
const WRONG_CLOCK = /RequestTimeTooSkewed|Date is too old/;

export const CLOCK_REMEDY = 'Set the clock, and keep it right with NTP.';

/** A second bucket has settings of its own. */
export const settingOf = (
  { prefix }: S3Config,
  name: 'BUCKET' | 'ENDPOINT' | 'REGION' | 'KMS_KEY_ID',
) => `${prefix}_${name}`;

export const storeOf = ({ endpoint, region }: S3Config) =>
  endpoint ? `the store at ${new URL(endpoint).host}` : `Amazon S3 in ${region}`;

function ofCredentials(said: string, config: S3Config): string | undefined {
  if (said.startsWith('CredentialsProviderError'))
    return 'No S3 credentials were found. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or give this machine an IAM role.';
  if (UNKNOWN_KEY.test(said))
    return `The access key is not known to ${storeOf(config)}. Check AWS_ACCESS_KEY_ID and ${settingOf(config, 'ENDPOINT')}.`;
  if (WRONG_SECRET.test(said))
    return 'The store refused the signature. Check AWS_SECRET_ACCESS_KEY, and that no proxy before the store changes the Host header.';
  if (WRONG_TOKEN.test(said))
    return 'The session token has expired or is not valid. Renew AWS_SESSION_TOKEN, or unset it if the access key is a permanent one.';
}

function ofConnection(failure: Failure, config: S3Config): string {
  const [store, code = ''] = [storeOf(config), errorCode(failure)];
  const setting = settingOf(config, config.endpoint ? 'ENDPOINT' : 'REGION');
  if (code === 'EPROTO' || code === 'ERR_SSL_WRONG_VERSION_NUMBER')
    return `There is no TLS on ${store}. Check the port in ${setting}, or begin it with http://.`;
  if (/CERT|UNABLE_TO_VERIFY/.test(code))
    return `The certificate of ${store} was refused (${code}). Check the name in ${setting}, and for a private authority set NODE_EXTRA_CA_CERTS.`;
  if (code === 'ETIMEDOUT' || (failure.name === 'TimeoutError' && !code))
    return `No answer came from ${store} in time. Check ${setting} and any firewall, or raise S3_TIMEOUT.`;
  return `The connection to ${store} failed (${code || reasonOf(failure)}). Check ${setting}, and that this machine can reach the store.`;
}

function ofPermission({ operation = '' }: Failure, config: S3Config): string {
  const [doing, permissions] = NEEDS[operation] ?? ['use', 'each action'];
  const kms = config.kmsKeyId && /^(Get|Put|Copy)Object$/.test(operation);
  const more = kms
    ? ', and kms:GenerateDataKey and kms:Decrypt on the KMS key'
    : operation === 'DeleteObjects'
      ? ', and use no Object Lock'
      : '';
  return `The credentials may not ${doing} the bucket ${config.bucket}. Allow ${permissions} on it, as deploy/s3/iam-policy.json does${more}.`;
}

/** One or two sentences for the operator. */
export function remedyFor(error: unknown, config: S3Config): string {
  const failure = failureOf(error);
  const { name, message, operation = 'a request' } = failure;
  const [said, status, store] = [`${name}: ${message}`, statusOf(failure), storeOf(config)];
  const endpoint = settingOf(config, 'ENDPOINT');

  const credentials = ofCredentials(said, config);
  if (credentials) return credentials;
  if (WRONG_CLOCK.test(said))
    return `This machine's clock is too far from that of ${store}. ${CLOCK_REMEDY}`;
  if (WRONG_REGION.test(name) || status === 301) {
    const region = failure.Region ?? failure.$response?.headers['x-amz-bucket-region'];
    const right = region?.match(/^[\w.-]{1,64}$/)?.[0] ?? "the bucket's region";
    return `The bucket ${config.bucket} is not in the region ${config.region}. Set ${settingOf(config, 'REGION')} to ${right}.`;
  }
  if (name === 'NoSuchBucket')
    return `There is no bucket named ${config.bucket} in ${store}. Create it, or correct ${settingOf(config, 'BUCKET')}.`;
  if (name === 'AccessDenied') return ofPermission(failure, config);
  if (config.kmsKeyId && /kms|server.side.encryption/i.test(said))
    return `The store cannot encrypt with the KMS key (${name}). Set ${settingOf(config, 'KMS_KEY_ID')} to an enabled key in the bucket's region, or unset it.`;
  if (isNotImplemented(failure) || /^Invalid(Request|Argument)$/.test(name))
    return `The store refused ${operation} (${said.slice(0, 200)}). Check the bucket's settings, or use a store that supports this call.`;
  if (status === undefined) return ofConnection(failure, config);
  if (status >= 500 || status === 429 || name === 'InternalError')
    return `The store failed on ${operation} (${name}). Look at its own log or status page, and try again.`;
  return `The reply to ${operation} from ${store} was not what S3 sends (${status} ${name}). Check that ${endpoint} is the address of its S3 API, with no bucket name in it.`;
}
