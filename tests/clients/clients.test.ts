import { brokenInput } from './broken-input';
import { commandAccounts } from './command-accounts';
import { commandFaults } from './command-faults';
import { commandPasting } from './command-pasting';
import { commandTerminal } from './command-terminal';
import { credentials } from './credentials';
import { curl } from './curl';
import { hastebin } from './hastebin';
import { netcat } from './netcat';
import { pastebin } from './pastebin';
import { readme } from './readme';
import { sharedSite } from './site';

const site = sharedSite();
const doors = [curl, netcat, hastebin, pastebin, credentials, brokenInput];
const command = [commandPasting, commandAccounts, commandFaults, commandTerminal];
for (const part of [...doors, ...command, readme]) part(site);
