-- Run once, after schema.sql. Debian 12's ClickHouse has no TTL: use retention-without-ttl.sql there.
ALTER TABLE pastewell.audit MODIFY TTL at + INTERVAL 1 YEAR;
ALTER TABLE pastewell.lines MODIFY TTL time + INTERVAL 30 DAY;
