import { describePaste } from '@/lib/pastes/metadata';
import { completeUpload, reserveUpload, stageUpload } from '@/lib/pastes/uploads';
import { reserveSchema } from '@/lib/shared/account-schemas';
import { parsePasteOptions } from '@/lib/shared/paste-options';
import { authenticateUser } from '../authenticate';
import { exactBody } from '../read-body';
import { readJson } from '../read-json';
import { passwordOf, queryOf } from '../request-fields';
import { json, plainText } from '../responses';
import { route, segmentAfter } from '../route';

/** `/api/v1/uploads` */
export const uploadsRoute = route('api', {
  async POST(context) {
    const caller = await authenticateUser(context);
    const { size, ...rest } = await readJson(context, reserveSchema);
    const given = Object.entries(rest).filter(([, value]) => value !== null);
    const options = parsePasteOptions([
      ...queryOf(context.url),
      ...given.map(([name, value]): [string, string] => [name, String(value)]),
    ]);
    const password = passwordOf(context.request);
    return json(
      await reserveUpload(context.services, size, {
        caller,
        client: context.client,
        options,
        password,
      }),
      201,
    );
  },
});

/** `/api/v1/uploads/ID/bytes`. Its address is its only credential, as a presigned one's is. */
export const uploadBytesRoute = route('api', {
  async PUT(context) {
    const { services, url } = context;
    const target = { id: segmentAfter(url, 'uploads'), grant: url.searchParams.get('grant') ?? '' };
    await stageUpload(services, target, (size) => exactBody(context, size));
    return plainText('Received. Now complete the upload.');
  },
});

/** `/api/v1/uploads/ID/complete` */
export const completeUploadRoute = route('api', {
  async POST(context) {
    const { services, url } = context;
    const paste = await completeUpload(
      services,
      await authenticateUser(context),
      segmentAfter(url, 'uploads'),
    );
    return json(describePaste(services.config, paste, false));
  },
});
