import { brokenInput } from './broken-input';
import { curl } from './curl';
import { hastebin } from './hastebin';
import { netcat } from './netcat';
import { pastebin } from './pastebin';
import { useSite } from './site';

const site = useSite();
for (const part of [curl, netcat, hastebin, pastebin, brokenInput]) part(site);
