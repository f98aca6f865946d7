// Reads an OIDC provider's discovery document, and says what to change when sign-in could not use it.
import { z } from 'zod';
import { collected, sliced } from '@/lib/infra/async/byte-streams';
import { reasonOf } from '@/lib/infra/system-error';
import { SECOND } from '@/lib/shared/units/duration';
import { MIB } from '@/lib/shared/units/size';

export const DISCOVERY_PATH = '/.well-known/openid-configuration';

const TIMEOUT_MS = 15 * SECOND;
const MAX_DOCUMENT_BYTES = MIB;
const ENDPOINTS = ['authorization_endpoint', 'token_endpoint', 'userinfo_endpoint'];

const discoveryDocument = z.looseObject({ issuer: z.url().max(300) });

export type DiscoveryDocument = z.output<typeof discoveryDocument>;

const withoutSlash = (issuer: string) => new URL(issuer).href.replace(/\/$/, '');

async function download(issuer: URL) {
  const address = new URL(issuer);
  address.pathname = issuer.pathname.replace(/\/$/, '') + DISCOVERY_PATH;
  const reply = await fetch(address, {
    headers: { Accept: 'application/json' },
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const chunks = reply.body && sliced(reply.body, { start: 0, end: MAX_DOCUMENT_BYTES - 1 });
  return { status: reply.status, text: chunks ? String(await collected(chunks)) : '' };
}

function parsed(text: string): DiscoveryDocument | undefined {
  try {
    return discoveryDocument.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

function remedyForMismatch(given: URL, named: string): string {
  // Entra's first version names another host, which has no document of its own.
  if (named.includes('{tenantid}') || new URL(named).hostname === 'sts.windows.net') {
    return `Entra ID needs its v2.0 issuer for one tenant, not common or organizations. Set OIDC_ISSUER to ${given.origin}/TENANT_ID/v2.0, with your Directory (tenant) ID.`;
  }
  if (given.pathname.startsWith('/application/o/') && new URL(named).pathname === '/') {
    return 'Authentik names one issuer for all its providers. In the provider’s advanced protocol settings, set the issuer mode so that each provider has its own.';
  }
  return `The provider says that its issuer is ${new URL(named).href}. Set OIDC_ISSUER to that, or correct the provider’s own URL.`;
}

/**
 * `issuer` is OIDC_ISSUER, whose trailing slash is optional. The document has the provider's own
 * spelling, which its tokens are checked against. Each error names the remedy.
 */
export async function discoverIssuer(issuer: string): Promise<DiscoveryDocument> {
  const given = new URL(issuer);
  if (given.username || given.password)
    throw new Error('OIDC_ISSUER has a username or password in it. Remove them.');
  if (given.pathname.endsWith(DISCOVERY_PATH))
    throw new Error(`OIDC_ISSUER is the discovery document. Remove ${DISCOVERY_PATH} from it.`);

  const { status, text } = await download(given).catch((error: Error) => {
    throw new Error(
      `The OIDC provider cannot be reached: ${reasonOf(error.cause ?? error)}. Check OIDC_ISSUER. For a private certificate authority, set NODE_EXTRA_CA_CERTS.`,
    );
  });
  if (status >= 500)
    throw new Error(`The OIDC provider answered ${status}. Check that it is running.`);
  const document = status === 200 ? parsed(text) : undefined;
  if (!document) {
    throw new Error(
      `The OIDC provider has no discovery document at OIDC_ISSUER${DISCOVERY_PATH} (it answered ${status}). Copy the issuer URL from the provider’s settings.`,
    );
  }
  if (withoutSlash(document.issuer) !== withoutSlash(issuer))
    throw new Error(remedyForMismatch(given, document.issuer));
  const missing = ENDPOINTS.find((name) => typeof document[name] !== 'string');
  if (missing)
    throw new Error(`The OIDC provider has no ${missing}, which sign-in needs. Turn it on there.`);
  return document;
}
