# A snippet of type fetch.
set beresp.stale_while_revalidate = 0s;
set beresp.stale_if_error = 0s;
# A live paste, a large file and an export go to their reader as they come.
set beresp.do_stream = true;
# A paste has s-maxage. Without a Surrogate-Key, nothing would purge it.
if ((beresp.status != 200 && beresp.status != 304) || beresp.http.Cache-Control !~ "^public" ||
    (beresp.http.Cache-Control ~ "s-maxage" && !beresp.http.Surrogate-Key)) {
  set beresp.ttl = 10s;
  return (pass);
}
