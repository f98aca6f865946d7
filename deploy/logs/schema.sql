-- Only `line` is inserted, so ClickHouse refuses no line for what it holds. The rest is read from it.
-- A line can arrive twice. Merges remove the copy in time, and `FROM … FINAL` hides it until then.

CREATE DATABASE IF NOT EXISTS pastewell;

CREATE TABLE IF NOT EXISTS pastewell.audit (
  line String,
  id String DEFAULT visitParamExtractString(line, 'id'),
  at DateTime DEFAULT parseDateTimeBestEffortOrZero(visitParamExtractString(line, 'at')),
  action String DEFAULT visitParamExtractString(line, 'action'),
  actor String DEFAULT visitParamExtractString(line, 'actor'),
  paste String DEFAULT visitParamExtractString(line, 'paste'),
  subject String DEFAULT visitParamExtractString(line, 'subject'),
  detail String DEFAULT visitParamExtractString(line, 'detail'),
  ban_ref String DEFAULT visitParamExtractString(line, 'banRef')
) ENGINE = ReplacingMergeTree PARTITION BY toYYYYMM(at) ORDER BY (at, id);

CREATE TABLE IF NOT EXISTS pastewell.lines (
  line String,
  time DateTime DEFAULT parseDateTimeBestEffortOrZero(visitParamExtractString(line, 'time')),
  level String DEFAULT visitParamExtractString(line, 'level'),
  hostname String DEFAULT visitParamExtractString(line, 'hostname'),
  msg String DEFAULT visitParamExtractString(line, 'msg'),
  request_id String DEFAULT visitParamExtractString(line, 'requestId'),
  method String DEFAULT visitParamExtractString(line, 'method'),
  route String DEFAULT visitParamExtractString(line, 'route'),
  status UInt64 DEFAULT visitParamExtractUInt(line, 'status'),
  ms Float64 DEFAULT visitParamExtractFloat(line, 'ms'),
  paste String DEFAULT visitParamExtractString(line, 'paste'),
  line_hash UInt64 DEFAULT sipHash64(line)
) ENGINE = ReplacingMergeTree PARTITION BY toDate(time) ORDER BY (time, line_hash);
