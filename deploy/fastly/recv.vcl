# A snippet of type recv.
if (req.method == "FASTLYPURGE") {
  # Anyone may purge an address unless this is set.
  set req.http.Fastly-Purge-Requires-Auth = "1";
} else {
  if (req.url.path ~ "^/(api|signed)/" || req.http.Range) {
    set req.http.Pastewell-Pass = "1";
  } else if (req.url.path !~ "^/(raw|logo|_next/static)/") {
    # At a page's address, terminal clients get the bytes, and so may one that names plain text or
    # rules out HTML. Next's router gets a reply that is never kept.
    if (req.http.RSC || req.http.User-Agent ~ "(?i)^(curl|wget2?|httpie)/|PowerShell/" ||
        req.http.Accept ~ "(?i)text/plain|text/html\s*;") {
      set req.http.Pastewell-Pass = "1";
    } else if (req.method == "GET" || req.method == "HEAD") {
      # The page has Vary: Accept, which would otherwise keep a copy for each kind of browser.
      set req.http.Accept = "text/html";
    }
  }
  # Only a request that is passed from here may have a reply of over 20 MB, or wait over a minute
  # for it. deliver.vcl sets this header too, and it travels on to the shield.
  if (req.http.Pastewell-Pass) {
    return (pass);
  }
}
