import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { randomText } from '@/tests/support/scan-samples';
import { secretsIn } from './credentials';

const HEX = '0123456789abcdef';
const RANDOM = randomText(24);
const HASH = randomText(40, HEX);
const AWS_ID = 'AKIA' + randomText(16, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567');
const AWS_SECRET = `${randomText(20, undefined, 1)}/${randomText(9, undefined, 2)}+${randomText(9, undefined, 3)}`;
const JWT = [{ alg: 'HS256' }, { sub: 'ann', exp: 1900000000 }]
  .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
  .concat(randomText(43))
  .join('.');

const found = (text) =>
  [...secretsIn(text)].map(({ start, end, ...rest }) => ({
    value: text.slice(start, end),
    ...rest,
  }));
const values = (text) => found(text).map(({ value }) => value);
/** `§` marks the place of the secret. */
const filled = (template, secret) => template.replace('§', () => secret);

function expectOnly(template, secret, rest) {
  for (const lineEnd of ['\n', '\r\n', '\r']) {
    const text = `first\n${template}\nlast`.replaceAll('\n', lineEnd);
    expect(found(filled(text, secret))).toMatchObject([{ value: secret, ...rest }]);
    expect(found(filled(text, '[REDACTED]'))).toEqual([]);
  }
}

describe('an AWS secret key', () => {
  test.each([
    `access_key = "${AWS_ID}"\nsecret_key = "§"`,
    `cloud.aws.credentials.access-key=${AWS_ID}\ncloud.aws.credentials.secret-key=§`,
    `Access key ID,Secret access key\n${AWS_ID},§`,
    `new BasicAWSCredentials("${AWS_ID}", "§")`,
    `CREDENTIALS\t${AWS_ID}\t2030-01-01T00:00:00Z\t§`,
  ])('is found beside its id %#', (template) => {
    expect(found(filled(template, AWS_SECRET))).toEqual([
      { kind: 'AWS access key', value: AWS_ID },
      { kind: 'AWS secret key', value: AWS_SECRET },
    ]);
  });

  test.each([
    'AWS_SECRET_KEY=§',
    '  with:\n    aws-secret-access-key: §',
    '- name: AWS_SECRET_ACCESS_KEY\n  value: §',
    'spring.cloud.aws.credentials.secret-key=§',
    'AWS Secret Access Key [None]: §',
    'AWS Secret Access Key [****************Qx7e]: §',
    'aws configure set aws_secret_access_key §',
    '<name>fs.s3a.secret.key</name>\n<value>§</value>',
  ])('is known by its name in %j', (template) => {
    expectOnly(template, AWS_SECRET, { kind: 'AWS secret key' });
    expect(found(filled(template, AWS_SECRET))[0].likely).toBeUndefined();
  });

  test('is not the date and region after an id in a signed URL', () => {
    const scope = '%2F20300101%2Feu-west-1%2Fs3%2Faws4_request';
    expect(values(`?X-Amz-Credential=${AWS_ID}${scope}`)).toEqual([AWS_ID]);
  });

  test('is not the hash of a commit beside an id', () => {
    expect(values(`${AWS_ID} deployed ${HASH}`)).toEqual([AWS_ID]);
  });
});

describe('a likely secret', () => {
  test.each([
    'DB_PASSWORD=§',
    'export STRIPE_KEY="§"',
    'SECRET_KEY_BASE=§ # rotated',
    'API_KEY_OPENAI=§',
    'db:\n  password: §',
    'token: >-\n  §',
    '{"clientSecret":"§","id":1}',
    String.raw`{"msg":"{\"api_key\":\"§\"}"}`,
    String.raw`{"msg":"env:\nTOKEN=§\nHOME=/"}`,
    "[db]\npassword                = '§'",
    'variable "db_password" {\n  default = "§"\n}',
    '<password>§</password>',
    '<password><![CDATA[§]]></password>',
    '<add key="ApiKey" value="§" />',
    '<key>AuthToken</key>\n<string>§</string>',
    '{ "name": "DB_PASS",\n  "value": "§" }',
    'ENV NPM_TOKEN §',
    '//npm.corp/:_authToken=§',
    'Server=db;Password=§;User Id=app',
    'DB_SECRET="Server=db;Password=§;Pooling=true"',
    'machine h login me password §',
    "CREATE USER me IDENTIFIED BY '§';",
    "define('DB_PASSWORD', '§');",
    "const apiKey: string = '§';",
    "const accessToken =\n  '§';",
    "ENV['API_TOKEN'] = '§'",
    "'secret' => '§',",
    'client.setPassword("§")',
    'Your API key: §.',
    'curl -H "X-Api-Key: §" https://h/',
    '> Authorization: Basic §',
    '{"authorization":"Bearer §"}',
    'Cookie: session=§',
    'Cookie: theme=dark; shop=§; _ga=GA1.2.1840275913.1700000000',
    'Set-Cookie: id=§; Path=/; HttpOnly',
    'GET /a?token=§&api_key=none',
    'password:\n  §',
    '<password type="plain">\n  §\n</password>',
    '| password | § |',
    'curl -sSu me:§',
    '\x1b[1mCookie\x1b[0m: shop=§',
    'GET /v1/maps?key=§&q=1 HTTP/1.1',
    'https://h/cb?next=%2Fa%3Faccess_token%3D§',
    'git clone https://§@git.corp/a.git',
    'curl -u me:§ https://h/',
    "curl --user 'me:§'",
    'mysql -u root -p§ app',
    'docker login -u me -p § registry.corp',
    'run --api-key § --verbose',
    'variable "api_token" {\n  type      = string\n  sensitive = true\n  default   = "§"\n}',
    'PASSWORD: ${PASSWORD:-§}',
    'test: ["CMD", "mysqladmin", "ping", "-p§"]',
    'echo "§" | docker login -u me --password-stdin',
    'echo "::add-mask::§"',
    'vault login §; ls',
    'gh secret set DEPLOY --body §',
    'app:§@tcp(db:3306)/app',
    'jdbc:oracle:thin:scott/§@db:1521/app',
    "\x1b[35mtoken\x1b[39m: \x1b[32m'§'\x1b[39m",
    '\x1b[36mpassword=\x1b[0m§\x1b[0m',
    '\x1b[01;31m\x1b[KTOKEN\x1b[m\x1b[K=§',
    String.raw`"\u001b[1msecret\u001b[22m=§"`,
  ])('is found in %j', (template) => {
    expectOnly(template, RANDOM, { likely: true });
  });

  test.each(['Authorization: Bearer §', '--accessToken §', 'got § from the server'])(
    'is a JWT in %j',
    (template) => expectOnly(template, JWT, { kind: 'JSON Web Token', likely: true }),
  );

  test.each([
    ['Datadog key', 'DD_API_KEY=§', randomText(32, HEX)],
    ['Cloudflare token', 'CLOUDFLARE_API_TOKEN=§', randomText(40)],
    ['Twilio key', 'TWILIO_AUTH_TOKEN=§', randomText(32, HEX)],
    [
      'Heroku key',
      'HEROKU_API_KEY=§',
      [8, 4, 4, 4, 12].map((n) => randomText(n, HEX, n)).join('-'),
    ],
    ['Mailgun key', 'using §', 'key-' + randomText(32, HEX)],
    ['Password', 'SMTP_PASS=§', randomText(16, 'abcdefghijklmnopqrstuvwxyz')],
    ['Password', 'DB_PASSWORD=§', `${randomText(6)}&#;(${randomText(6, undefined, 1)})`],
    ['Password', 'password = "§"', `${randomText(5)}' ${randomText(9, undefined, 1)}`],
    ['Secret value', 'SECRET_KEY=§', `${randomText(20)}(@^${randomText(27, undefined, 1)}`],
    ...Array.from(`'"\\é`, (odd) => ['Password', 'DB_PASS=§', `${RANDOM}${odd}Q7z`]),
    ['Password', 'postgres://app:§@db/app', `${randomText(9)}/${randomText(9, undefined, 1)}`],
    ['Secret value', 'client-key-data: §', randomText(4000)],
  ])('is covered whole, as %s in %j', (kind, template, secret) => {
    expectOnly(template, secret, { kind, likely: true });
  });

  test.each([
    'kind: Secret\ndata:\n  db: §\ntype: Opaque',
    'apiVersion: v1\ndata:\n  # the database\n  db: "§"',
    '{"data": {\n  "db": "§"\n}, "kind": "Secret"}',
  ])('is any value of a Kubernetes Secret in %j', (template) => {
    expectOnly(template, btoa('plain words'), { kind: 'Kubernetes secret', likely: true });
  });

  test('is every value of a Secret, in a block, after one, or in plain words', () => {
    const block = `${btoa(RANDOM)}\n    ${btoa(HASH)}`;
    const data = `data:\n  long: |\n    ${block}\n  db: ${btoa('plain')}`;
    const plain = `stringData:\n  app.ini: |\n    mode = fast\n  pin: "two words" # old\n  db: Summer24 # new\n  later: \${PIN}`;
    expect(values(`kind: Secret\n${data}\n${plain}\ntype: Opaque`)).toEqual([
      block,
      btoa('plain'),
      'two words',
      'Summer24',
    ]);
  });

  test.each(['api_keys = ["§", "¶"]', 'tokens:\n  - §\n  - "¶"', '~ password = "§" -> "¶"'])(
    'is each item of %j',
    (list) => {
      expect(values(filled(list, RANDOM).replace('¶', HASH))).toEqual([RANDOM, HASH]);
    },
  );

  test('gives way to a known form, and keeps what that leaves', () => {
    const token = 'ghp_' + randomText(36);
    expect(found(`token=${token}:${RANDOM}`)).toEqual([
      { kind: 'GitHub token', value: token },
      { kind: 'Secret value', value: RANDOM, likely: true },
    ]);
  });
});

test.each([
  'password = getPassword()',
  'token: ${{ secrets.X }}',
  `commit ${HASH}`,
  `"node_modules/js-tokens": {\n  "integrity": "sha512-${randomText(86)}=="`,
  `golang.org/x/oauth2 v0.21.0 h1:${randomText(43)}=`,
  `Cache restored from key: Linux-npm-${HASH}`,
  `token_id=${RANDOM} publicKey=${RANDOM} nextPageToken=${RANDOM} sessionId=${RANDOM}`,
  `Sec-WebSocket-Key: ${RANDOM}`,
  `closed sessionid 0x${HASH.slice(0, 15)}`,
  `Idempotency-Key: ${RANDOM}`,
  `password_hash: ${HASH}`,
  `password: $2b$12$${randomText(53)}`,
  'DB_PASSWORD=$DB_PASSWORD_2',
  'private_key: /etc/ssl/k8s/x509.pem',
  'secretName: web-tls-v2-2024',
  'token = base64UrlToUtf8(jwt)',
  'token expires 2030-01-01T00:00:00Z',
  '{month:!0,password:!0,range:!0,tel:!0}',
  's.password="",s.host=null,s.port=null',
  '--- PASS: TestS3V4Sig/x509_v2 (0.00s)',
  'http://localhost:8080/pkg/Xk3Jd9Qz2L@1.0',
  'docker run -u 1000:1000 -p 8080:8080 app',
  'kind: ConfigMap\ndata:\n  mode: disabled\n  level: info\n---\nkind: Secret',
  `{"data": {"id": "${btoa('User:1234')}"}}`,
])('nothing is found in %j', (text) => {
  expect(found(text)).toEqual([]);
});

test('secrets are in order and never overlap, whatever stands side by side', () => {
  const names = ['token=', 'password: "', 'Cookie: a=', ' -u a:', 'https://a:', '\ndata:\n a: '];
  const pieces = fc.constantFrom(...names, ...':@;" \n', RANDOM, JWT, AWS_ID, AWS_SECRET);
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 20, size: 'max' }), (parts) => {
      const edges = [...secretsIn(parts.join(''))].flatMap(({ start, end }) => [start, end - 1]);
      expect(edges).toEqual([...new Set(edges)].sort((a, b) => a - b));
    }),
    { seed: 1, numRuns: 500 },
  );
});

// Quadratic time would need far longer than the limit on a test.
test.each(['key', 'token=', 'pass="', 'eyJ-', 'Cookie: a=', 'data:\n a: b\n', ' -u a:', 'mysql '])(
  'gets through 500 KB of %j',
  (piece) => expect(found(piece.repeat(500_000 / piece.length))).toEqual([]),
);
