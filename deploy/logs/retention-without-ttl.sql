-- Run daily, in place of retention.sql, on a ClickHouse that has no TTL, such as Debian 12's 18.16.
ALTER TABLE pastewell.audit DELETE WHERE at < now() - INTERVAL 1 YEAR;
ALTER TABLE pastewell.lines DELETE WHERE time < now() - INTERVAL 30 DAY;
