# A snippet of type deliver. No cache beyond the edge is purged, so none may keep a paste for long.
if (fastly.ff.visits_this_service == 0 && resp.http.Cache-Control) {
  set resp.http.Cache-Control = regsub(resp.http.Cache-Control, ", s-maxage=[0-9]+", "");
}
