import { limitSignUp, spend } from '@/lib/callers/limits';
import { refuseBannedAddress } from '@/lib/callers/screen';
import { exportAccount } from '@/lib/accounts/export-account';
import {
  changePassword,
  confirmIdentity,
  deleteAccount,
  describeAccount,
  disconnectProvider,
  setDefaults,
  summariseUser,
} from '@/lib/accounts/own-account';
import { askForReset, resetPassword } from '@/lib/accounts/password-reset';
import { signUp } from '@/lib/accounts/sign-up';
import {
  confirmationSchema,
  defaultsSchema,
  emailChangeSchema,
  forgotPasswordSchema,
  passwordChangeSchema,
  resetPasswordSchema,
  signUpSchema,
} from '@/lib/shared/account-schemas';
import { authenticate, authenticateUser, clearSessionCookie } from '../authenticate';
import { readJson } from '../read-json';
import { json, noContent, UNCACHED } from '../responses';
import { type Context, route, segmentAfter } from '../route';

/** For a change that has ended every session, the caller's among them. */
function signedOut({ services, host }: Context): Response {
  return noContent(host === 'content' ? {} : { 'Set-Cookie': clearSessionCookie(services.config) });
}

/** `/api/v1/accounts` */
export const accountsRoute = route('api', {
  async POST(context) {
    const caller = await authenticate(context);
    const { services, client } = context;
    const request = await readJson(context, signUpSchema);
    await limitSignUp(services, client, caller);
    await refuseBannedAddress(services, client, caller);
    const user = await signUp(services, caller, request);
    return json(summariseUser(user), 201);
  },
});

/** `/api/v1/account` */
export const accountRoute = route('api', {
  async GET(context) {
    const { user } = await authenticateUser(context);
    return json(await describeAccount(context.services, user));
  },

  async DELETE(context) {
    const caller = await authenticateUser(context);
    const { password } = await readJson(context, confirmationSchema);
    await deleteAccount(
      context.services,
      await confirmIdentity(context.services, caller, password),
    );
    return signedOut(context);
  },
});

/** `/api/v1/account/defaults` */
export const defaultsRoute = route('api', {
  async PUT(context) {
    const { user } = await authenticateUser(context);
    await setDefaults(context.services, user, await readJson(context, defaultsSchema));
    return noContent();
  },
});

/** `/api/v1/account/password` */
export const passwordRoute = route('api', {
  async PUT(context) {
    const caller = await authenticateUser(context);
    const { password, newPassword } = await readJson(context, passwordChangeSchema);
    const user = await confirmIdentity(context.services, caller, password);
    await changePassword(context.services, user, newPassword);
    return signedOut(context);
  },
});

/** `/api/v1/account/email` */
export const emailRoute = route('api', {
  async PUT(context) {
    const caller = await authenticateUser(context);
    const { password, email } = await readJson(context, emailChangeSchema);
    const user = await confirmIdentity(context.services, caller, password);
    await context.services.db.changeUser(user.id, { email });
    return noContent();
  },
});

/** `/api/v1/account/providers/NAME` */
export const providerRoute = route('api', {
  async DELETE(context) {
    const caller = await authenticateUser(context);
    const { password } = await readJson(context, confirmationSchema);
    const user = await confirmIdentity(context.services, caller, password);
    await disconnectProvider(context.services, user, segmentAfter(context.url, 'providers'));
    return noContent();
  },
});

/** `/api/v1/account/export` */
export const exportRoute = route('api', {
  async GET(context) {
    const { services, request } = context;
    const { user } = await authenticateUser(context);
    const zip = request.method === 'HEAD' ? null : exportAccount(services, user);
    const disposition = `attachment; filename="pastes-of-${user.username}.zip"`;
    return new Response(zip, {
      headers: {
        ...UNCACHED,
        'Content-Type': 'application/zip',
        'Content-Disposition': disposition,
      },
    });
  },
});

/** `/api/v1/password-resets` */
export const forgotPasswordRoute = route('api', {
  async POST(context) {
    await spend(context.services, context.client, 'signUps');
    await askForReset(context.services, (await readJson(context, forgotPasswordSchema)).login);
    return json(
      { detail: 'If that account has an email address, a link is on its way to it.' },
      202,
    );
  },
});

/** `/api/v1/password-resets/complete` */
export const resetPasswordRoute = route('api', {
  async POST(context) {
    const { token, newPassword } = await readJson(context, resetPasswordSchema);
    return json(summariseUser(await resetPassword(context.services, token, newPassword)));
  },
});
