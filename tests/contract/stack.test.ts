import { describe } from 'vitest';
import { hasStack, realStack } from '../support/stack';
import { contract } from './contract';

describe.runIf(hasStack)('on Postgres, Redis and S3, with two instances behind Varnish', () => {
  const stack = realStack();
  const installed = async (env) => ({ ...(await stack.newInstallation()), ...env });
  contract(async (env) => stack.startInstance(await installed(env)), {
    startShared: async (env) => stack.startSite(await installed(env)),
  });
});
