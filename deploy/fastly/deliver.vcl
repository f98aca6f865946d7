# A snippet of type deliver.
if (fastly.ff.visits_this_service == 0) {
  # Fastly answers 503 for a file of over 20 MB, or a slow reply, so it is asked for again past the
  # cache. The site's own 503s have no-store, and are not repeated.
  if (resp.status == 503 && resp.http.Cache-Control !~ "no-store" && !req.http.Pastewell-Pass &&
      (req.method == "GET" || req.method == "HEAD")) {
    set req.http.Pastewell-Pass = "1";
    restart;
  }
  # No cache beyond the edge is purged, so none may keep a paste for long.
  if (resp.http.Cache-Control) {
    set resp.http.Cache-Control = regsub(resp.http.Cache-Control, ", s-maxage=[0-9]+", "");
  }
}
