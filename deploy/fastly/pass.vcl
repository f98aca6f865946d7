# A snippet of type pass. A live paste can be silent for longer than the usual 10 seconds.
if (req.url.path ~ "^/api/v1/streams/") {
  set bereq.between_bytes_timeout = 10m;
}
