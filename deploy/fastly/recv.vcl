# A snippet of type recv.
if (req.method == "FASTLYPURGE") {
  # Anyone may purge an address unless this is set.
  set req.http.Fastly-Purge-Requires-Auth = "1";
} else if (req.url.path ~ "^/(api|signed)/" || req.http.Range) {
  return (pass);
} else if (req.url.path !~ "^/(raw|logo|_next/static)/") {
  # At a page's address, terminal clients get the bytes, and so may one that names plain text or
  # rules out HTML. Next's router gets a reply that is never kept.
  if (req.http.RSC || req.http.User-Agent ~ "(?i)^(curl|wget2?|httpie)/|PowerShell/" ||
      req.http.Accept ~ "(?i)text/plain|text/html\s*;") {
    return (pass);
  }
  # The page has Vary: Accept, which would otherwise keep a copy for each kind of browser.
  if (req.method == "GET" || req.method == "HEAD") {
    set req.http.Accept = "text/html";
  }
}
