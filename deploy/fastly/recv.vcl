# A snippet of type recv.
if (req.method == "FASTLYPURGE") {
  # Anyone may purge an address unless this is set.
  set req.http.Fastly-Purge-Requires-Auth = "1";
} else if (req.url.path ~ "^/(api|signed)/" || req.http.Range) {
  return (pass);
} else if (req.url.path !~ "^/(raw|logo|_next/static)/" &&
           (req.http.RSC || req.http.User-Agent ~ "(?i)^(curl|wget2?|httpie)/|PowerShell/")) {
  # At a page's address, terminal clients get the bytes, and Next's router a reply that is never kept.
  return (pass);
}
