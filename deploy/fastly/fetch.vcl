# A snippet of type fetch.
set beresp.stale_while_revalidate = 0s;
set beresp.stale_if_error = 0s;
if (req.url.path ~ "^/api/v1/streams/") {
  # A live paste goes to its reader as it comes.
  set beresp.do_stream = true;
}
if ((beresp.status != 200 && beresp.status != 304) || beresp.http.Cache-Control !~ "^public") {
  set beresp.ttl = 10s;
  return (pass);
}
