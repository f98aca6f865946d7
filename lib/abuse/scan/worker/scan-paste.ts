import { BOUNDS } from '../bounds';
import type { Finding, ScanResult } from '../scan-result';
import type { ScanRequest } from '../worker-protocol';
import { Budget } from './budget';
import { isExecutable } from './file-kinds';
import { type Hit, type Layer, layersOf } from './layers';
import { LinkList } from './links';
import { findSecrets } from './secrets';
import { spamKind } from './spam';
import type { Yara } from './yara';

function hitsIn(layer: Layer, yara: Yara, budget: Budget): Hit[] {
  const hits = [...yara.match(layer, budget), ...layer.hits];
  if (layer.isText) hits.push(...findSecrets(layer.text));
  if (layer.isPaste && layer.isText) {
    const rule = spamKind(layer.text);
    if (rule) hits.push({ scanner: 'spam', rule });
  }
  const inText = layer.path.includes('base64') || layer.path.includes('hex');
  if (inText && isExecutable(layer.bytes)) {
    hits.push({ scanner: 'layers', rule: 'encoded-executable' });
  }
  return hits;
}

function toFinding({ scanner, rule, confirmed, line }: Hit, layer: Layer): Finding {
  const where = layer.isPaste && layer.isText ? line?.() : layer.line?.();
  return {
    scanner,
    rule,
    verdict: confirmed && !layer.mayBeSignature ? 'confirmed' : 'suspicious',
    ...(where !== undefined && { line: where }),
    ...(layer.path.length > 0 && { layers: layer.path }),
  };
}

export async function scanPaste(
  request: ScanRequest,
  yara: Yara,
  ownHosts: string[],
): Promise<ScanResult> {
  const budget = new Budget(request.share);
  const links = new LinkList(ownHosts);
  const byRule = new Map<string, Finding>();

  for await (const layer of layersOf(request, budget)) {
    for (const hit of hitsIn(layer, yara, budget)) {
      const key = `${hit.scanner} ${hit.rule}`;
      const known = byRule.get(key);
      const isGraver = known?.verdict === 'suspicious' && hit.confirmed && !layer.mayBeSignature;
      if (!known || isGraver) byRule.set(key, toFinding(hit, layer));
    }
    if (layer.isText) links.addFrom(layer.text);
  }

  const rank = ({ verdict }: Finding) => (verdict === 'confirmed' ? 0 : 1);
  const findings = [...byRule.values()].sort((a, b) => rank(a) - rank(b));
  return {
    findings: findings.slice(0, BOUNDS.findings),
    links: links.all(),
    cutShort: budget.cutShort,
  };
}
