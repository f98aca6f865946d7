import { brokenInput } from './broken-input';
import { ciJobs } from './ci-jobs';
import { commandAccounts } from './command-accounts';
import { commandCompletion } from './command-completion';
import { commandDiff } from './command-diff';
import { commandFaults } from './command-faults';
import { commandFollowing } from './command-following';
import { commandFolders } from './command-folders';
import { commandLines } from './command-lines';
import { commandPasting } from './command-pasting';
import { commandProxy } from './command-proxy';
import { commandRequests } from './command-requests';
import { commandTerminal } from './command-terminal';
import { commandUnpacking } from './command-unpacking';
import { commandVersions } from './command-versions';
import { commandViews } from './command-views';
import { compressed } from './compressed';
import { credentials } from './credentials';
import { curl } from './curl';
import { generated } from './generated';
import { hastebin } from './hastebin';
import { mcp } from './mcp';
import { netcat } from './netcat';
import { pastebin } from './pastebin';
import { readme } from './readme';
import { sharedSite } from './site';

const site = sharedSite();
const doors = [curl, netcat, hastebin, pastebin, credentials, brokenInput];
const command = [commandPasting, commandAccounts, commandFaults, commandTerminal, commandFollowing];
const filesAndVersions = [commandFolders, commandUnpacking, commandVersions, commandDiff];
const forTeams = [commandViews, commandRequests];
const forPrograms = [
  compressed,
  generated,
  commandCompletion,
  commandProxy,
  commandLines,
  ciJobs,
  mcp,
];
for (const part of [...doors, ...command, ...filesAndVersions, ...forTeams, ...forPrograms, readme])
  part(site);
