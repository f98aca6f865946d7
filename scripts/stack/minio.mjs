import { createCipheriv, pbkdf2Sync, randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { CreateBucketCommand, ListBucketsCommand, S3Client } from '@aws-sdk/client-s3';
import aws4 from 'aws4';
import { Daemon, freePort } from './daemon.mjs';

const credentials = { accessKeyId: 'pastewell', secretAccessKey: 'only-for-loopback' };
export const KMS_KEY_ID = 'pastewell-key';

/** The admin API takes a user's secret only encrypted under the admin's own, in this format. */
function encryptedForAdmin(text) {
  const [PBKDF2_AES_GCM, LAST_BLOCK] = [Buffer.of(2), Buffer.of(0x80)];
  const [salt, nonce] = [randomBytes(32), randomBytes(8)];
  const key = pbkdf2Sync(credentials.secretAccessKey, salt, 8192, 32, 'sha256');
  function seal(block, plain, ...associated) {
    const iv = Buffer.concat([nonce, Buffer.of(block, 0, 0, 0)]);
    const cipher = createCipheriv('aes-256-gcm', key, iv).setAAD(Buffer.concat(associated));
    return Buffer.concat([cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
  }
  return Buffer.concat([salt, PBKDF2_AES_GCM, nonce, seal(1, text, LAST_BLOCK, seal(0, ''))]);
}

/** MinIO has no CORS rules for a bucket, only a list of origins for the whole server. */
export async function startMinio(folder, { corsOrigin = '*' } = {}) {
  fs.mkdirSync(folder, { recursive: true });
  const [port, consolePort] = [await freePort(), await freePort()];
  const endpoint = `http://127.0.0.1:${port}`;
  const s3 = new S3Client({
    endpoint,
    credentials,
    region: 'us-east-1',
    forcePathStyle: true,
    maxAttempts: 1,
  });
  const addresses = [
    '--address',
    `127.0.0.1:${port}`,
    '--console-address',
    `127.0.0.1:${consolePort}`,
  ];
  const env = {
    HOME: folder,
    MINIO_ROOT_USER: credentials.accessKeyId,
    MINIO_ROOT_PASSWORD: credentials.secretAccessKey,
    MINIO_KMS_SECRET_KEY: `${KMS_KEY_ID}:${Buffer.alloc(32, 1).toString('base64')}`,
    MINIO_API_CORS_ALLOW_ORIGIN: corsOrigin,
    MINIO_UPDATE: 'off',
    MINIO_BROWSER: 'off',
  };
  const daemon = await new Daemon({
    program: 'minio',
    args: ['server', `${folder}/data`, '--quiet', ...addresses],
    options: { env },
    isReady: () => s3.send(new ListBucketsCommand()),
  }).start();

  /** Returns the settings with which the app uses it. */
  async function createBucket(Bucket, options = {}) {
    await s3.send(new CreateBucketCommand({ Bucket, ...options })).catch((error) => {
      if (error.name !== 'BucketAlreadyOwnedByYou') throw error;
    });
    return {
      S3_BUCKET: Bucket,
      S3_ENDPOINT: endpoint,
      AWS_ACCESS_KEY_ID: credentials.accessKeyId,
      AWS_SECRET_ACCESS_KEY: credentials.secretAccessKey,
    };
  }

  async function admin(call, body = '') {
    const request = {
      host: `127.0.0.1:${port}`,
      path: `/minio/admin/v3/${call}`,
      method: 'PUT',
      body,
    };
    const signed = aws4.sign({ ...request, service: 's3', region: 'us-east-1' }, credentials);
    const reply = await fetch(endpoint + request.path, signed);
    const text = await reply.text();
    if (!reply.ok) throw new Error(`MinIO refused ${call}: ${text}`);
  }

  /** Returns the credentials of a new user who may do only what this IAM policy allows. */
  async function createUser(policy) {
    const [name, secretKey] = [8, 16].map((bytes) => randomBytes(bytes).toString('hex'));
    const user = JSON.stringify({ secretKey, status: 'enabled' });
    await admin(`add-user?accessKey=${name}`, encryptedForAdmin(user));
    await admin(`add-canned-policy?name=${name}`, JSON.stringify(policy));
    await admin(`set-user-or-group-policy?policyName=${name}&userOrGroup=${name}&isGroup=false`);
    return { AWS_ACCESS_KEY_ID: name, AWS_SECRET_ACCESS_KEY: secretKey };
  }
  return Object.assign(daemon, { port, s3, createBucket, createUser });
}
