#!/bin/bash
# Inserts batches of log lines into the ClickHouse table named by $1, for rsyslog's omprog.
# It goes in /etc/rsyslog.d.
#
# rsyslog's own omclickhouse loses lines in two ways. It takes any HTTP reply for success, an error
# too. And rsyslog forgets the batch that an output is retrying when it stops. So this keeps its
# batch in a file until ClickHouse has accepted it, and sends what it finds there with the next one.
set -uo pipefail
export PATH=/usr/bin:/bin LC_ALL=C

table=$1
batch=/var/spool/rsyslog/pastewell-$table.batch

# systemd signals this along with rsyslog, which may still be handing over a batch. It ends when
# rsyslog closes its pipes.
trap '' TERM

insert() {
  { echo "INSERT INTO pastewell.$table (line) FORMAT TabSeparated" && sed 's/\\/\\\\/g' "$batch"; } |
    curl --config /etc/rsyslog.d/pastewell.curlrc --silent --show-error --fail-with-body \
      --connect-timeout 5 --max-time 60 --write-out '%{http_code}' --data-binary @- 2>&1
}

insert_until_accepted() {
  local reply failing=
  [[ -s $batch ]] || return 0
  until reply=$(insert) && [[ $reply == 200 ]]; do
    [[ $failing ]] || echo "$(date -Is) The $table table takes no lines, so they wait: ${reply//$'\n'/ }" >&2
    failing=yes
    # A dot tells rsyslog to go on waiting.
    printf . || exit
    sleep 2
  done
  [[ $failing ]] && echo "$(date -Is) The $table table takes lines again." >&2
  : >"$batch"
}

umask 077
exec 3>>"$batch" && flock 3 || exit
# A full disk may have cut the last line short.
[[ $(tail -c 1 "$batch") ]] && echo >&3

echo OK
while IFS= read -r line; do
  case $line in
    'BEGIN TRANSACTION') echo OK ;;
    'COMMIT TRANSACTION') insert_until_accepted && echo OK ;;
    '{'*) printf '%s\n' "$line" >&3 && echo DEFER_COMMIT ;;
    # A mark, which only brings on the commit.
    *) echo DEFER_COMMIT ;;
  esac || exit
done
