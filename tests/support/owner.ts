// An account that pastes and uploads through the services of `inProcessApp`.
import fs from 'node:fs';
import { beforeEach } from 'vitest';
import { deletePaste } from '@/lib/pastes/delete-paste';
import { completeUpload, reserveUpload, stageUpload } from '@/lib/pastes/uploads';
import { parsePasteOptions } from '@/lib/shared/paste/paste-options';
import { newName } from './accounts';
import { newClient } from './services';

/** Call at the top of a test file, after `inProcessApp`. Each test gets a new account. */
export function ownerIn(app) {
  const owner = {
    paste: (text, options) => app.create(text, options, { caller: owner.caller }),
    reserve: (size, options = {}) =>
      reserveUpload(app.services, size, {
        caller: owner.caller,
        client: newClient(),
        options: parsePasteOptions(Object.entries(options)),
        password: null,
      }),
    /** `source` is the bytes, or a function that yields them as a request would. */
    put({ id, uploadUrl }, source) {
      const grant = new URL(uploadUrl).searchParams.get('grant');
      async function* whole() {
        yield Buffer.from(source);
      }
      return stageUpload(app.services, { id, grant }, source.call ? source : whole);
    },
    complete: ({ id }) => completeUpload(app.services, owner.caller, id),
    async upload(bytes, options) {
      const file = await owner.reserve(bytes.length, options);
      await owner.put(file, bytes);
      return owner.complete(file);
    },
    remove: ({ id }) => deletePaste(app.services, id, null, owner.caller),
  };
  beforeEach(async () => {
    const data = { id: newName(), username: newName(), role: 'user', createdAt: new Date() };
    owner.caller = { kind: 'user', user: await app.prisma.user.create({ data }), token: null };
  });
  return owner;
}

export function flipBit(file, at) {
  const bytes = fs.readFileSync(file);
  bytes[at] ^= 1;
  fs.writeFileSync(file, bytes);
}
