import fs from 'node:fs';
import path from 'node:path';
import { PutBucketCorsCommand, S3Client } from '@aws-sdk/client-s3';
import { Daemon, freePort } from './daemon.mjs';

const credentials = { accessKeyId: `GK${'1'.repeat(24)}`, secretAccessKey: '2'.repeat(64) };
const ADMIN_TOKEN = 'only-for-loopback';
/** The one in Garage's quick start. It refuses a signature for any other. */
const region = 'garage';

/** One node, with the same members as `startMinio` gives. */
export async function startGarage(folder) {
  fs.mkdirSync(folder, { recursive: true });
  const [port, rpcPort, adminPort] = [await freePort(), await freePort(), await freePort()];
  const configFile = path.join(folder, 'garage.toml');
  const config = `
    metadata_dir = "${folder}/meta"
    data_dir = "${folder}/data"
    db_engine = "sqlite"
    replication_factor = 1
    rpc_bind_addr = "127.0.0.1:${rpcPort}"
    rpc_public_addr = "127.0.0.1:${rpcPort}"
    rpc_secret = "${'3'.repeat(64)}"
    [s3_api]
    s3_region = "${region}"
    api_bind_addr = "127.0.0.1:${port}"
    [admin]
    api_bind_addr = "127.0.0.1:${adminPort}"
    admin_token = "${ADMIN_TOKEN}"`;
  fs.writeFileSync(configFile, config, { mode: 0o600 });

  async function admin(call, fields) {
    const reply = await fetch(`http://127.0.0.1:${adminPort}/v2/${call}`, {
      method: fields ? 'POST' : 'GET',
      headers: { Authorization: `Bearer ${ADMIN_TOKEN}` },
      body: JSON.stringify(fields),
    });
    if (!reply.ok) throw new Error(`Garage refused ${call}: ${await reply.text()}`);
    return reply.json();
  }
  const daemon = await new Daemon({
    program: 'garage',
    args: ['--config', configFile, 'server'],
    isReady: () => admin('GetClusterStatus'),
  }).start();

  const [{ id }] = (await admin('GetClusterStatus')).nodes;
  await admin('UpdateClusterLayout', { roles: [{ id, zone: 'here', capacity: 1e9, tags: [] }] });
  await admin('ApplyClusterLayout', { version: 1 });
  await admin('ImportKey', credentials);

  const endpoint = `http://127.0.0.1:${port}`;
  const s3 = new S3Client({ endpoint, credentials, region, forcePathStyle: true, maxAttempts: 1 });

  /** Returns the settings with which the app uses it. With `origin`, it gets the shipped CORS rule. */
  async function createBucket(Bucket, { origin, write = true } = {}) {
    const { id: bucketId } = await admin('CreateBucket', { globalAlias: Bucket });
    const { accessKeyId, secretAccessKey } = credentials;
    const permissions = { read: true, write, owner: write };
    await admin('AllowBucketKey', { bucketId, accessKeyId, permissions });
    if (origin) {
      const shipped = fs.readFileSync(
        new URL('../../deploy/s3/cors.json', import.meta.url),
        'utf8',
      );
      const CORSConfiguration = JSON.parse(shipped.replace('https://paste.example.com', origin));
      await s3.send(new PutBucketCorsCommand({ Bucket, CORSConfiguration }));
    }
    return {
      S3_BUCKET: Bucket,
      S3_ENDPOINT: endpoint,
      S3_REGION: region,
      AWS_ACCESS_KEY_ID: accessKeyId,
      AWS_SECRET_ACCESS_KEY: secretAccessKey,
    };
  }
  return Object.assign(daemon, { port, s3, createBucket });
}
