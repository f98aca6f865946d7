# What Pastewell needs of Varnish. It expects a director named apps, and the xkey module.
import std;
import xkey;

sub vcl_recv {
  set req.backend_hint = apps.backend();

  # Decided by listener and not by address, since every visitor arrives from the gateway's.
  if (req.method == "PURGE") {
    if (local.socket != "purge") {
      return (synth(403, "Purges go to the purge listener"));
    }
    return (synth(200, "Purged " + xkey.purge(req.http.xkey)));
  }

  if (req.restarts > 0) {
    return (pipe);
  }

  std.collect(req.http.Accept);

  # The shipped gateway sends these past Varnish, which would hold all that each reader is sent.
  if (req.method == "GET" && req.url ~ "^/api/v1/streams/") {
    return (pipe);
  }

  # Ranges count in the bytes as pasted, and the cache holds them gzipped. Varnish compares only
  # a single ETag.
  if ((req.method != "GET" && req.method != "HEAD") || req.http.Range || req.http.If-None-Match ~ ",") {
    return (pass);
  }

  # These never depend on a cookie, so having one is no reason to pass.
  if (req.url ~ "^/(raw|logo|_next/static)/") {
    return (hash);
  }

  # At a page's address, terminal clients get the bytes, and so may one that names plain text or
  # rules out HTML. Next's router gets a reply that is never kept.
  # Leave the cookie on: a members' paste needs it, and its page is never kept either.
  if (req.url ~ "^/[A-Za-z0-9]{8}([A-Za-z0-9]{8})?([./?]|$)" && !req.http.RSC &&
      req.http.User-Agent !~ "(?i)^(curl|wget2?|httpie)/|PowerShell/" &&
      req.http.Accept !~ "(?i)text/plain|text/html\s*;") {
    # The page has Vary: Accept, which would otherwise keep a copy for each kind of browser.
    set req.http.Accept = "text/html";
    return (hash);
  }

  # Among the rest are the API and /signed/, which carry protected bytes.
  return (pass);
}

sub vcl_backend_response {
  # By default Varnish serves a reply for ten seconds past its end.
  set beresp.grace = 0s;
  set beresp.keep = 0s;

  # A paste has s-maxage. It has an xkey only with CDN=varnish, and otherwise nothing would purge it.
  if (beresp.status != 200 || beresp.http.Cache-Control !~ "^public" || beresp.http.Set-Cookie ||
      (beresp.http.Cache-Control ~ "s-maxage" && !beresp.http.xkey)) {
    # Remembered briefly, so that the readers of an uncacheable address do not queue behind each other.
    set beresp.uncacheable = true;
    set beresp.ttl = 10s;
  }

  # Varnish holds the whole of a reply even if it does not keep it. A large one is asked for again,
  # through a pipe, which holds nothing.
  if (bereq.method == "GET" && std.integer(beresp.http.Content-Length, 0) > 1048576 &&
      (beresp.uncacheable || std.integer(beresp.http.Content-Length, 0) > 16777216)) {
    return (error(599));
  }
  return (deliver);
}

sub vcl_backend_error {
  if (beresp.status == 599) {
    set beresp.uncacheable = true;
    set beresp.ttl = 10s;
    return (deliver);
  }
  if (bereq.retries == 0 && (bereq.method == "GET" || bereq.method == "HEAD")) {
    return (retry);
  }
  set beresp.ttl = 0s;
  set beresp.http.Content-Type = "text/plain; charset=utf-8";
  set beresp.http.Cache-Control = "no-store";
  set beresp.http.Retry-After = "5";
  set beresp.body = {"The site cannot be reached just now. Try again in a few seconds.
"};
  return (deliver);
}

sub vcl_deliver {
  if (resp.status == 599) {
    return (restart);
  }

  if (resp.http.xkey) {
    unset resp.http.xkey;
    # No cache beyond this one is purged, so none may keep a paste for longer than a browser does.
    set resp.http.Cache-Control = regsub(resp.http.Cache-Control, ", s-maxage=\d+", "");
    # A CDN has only a minute to lose a deleted paste, and a browser has five.
    if (req.http.CDN-Loop) {
      set resp.http.Cache-Control = regsub(resp.http.Cache-Control, "^public", "private");
    }
    # With its age, an old reply would be stale on arrival. Without, it must have its full time left.
    if (obj.ttl > 300s) {
      unset resp.http.Age;
    }
  }

  if (obj.uncacheable) {
    set resp.http.Cache-Status = "Varnish; fwd=bypass";
  } elsif (obj.hits > 0) {
    set resp.http.Cache-Status = "Varnish; hit";
  } else {
    set resp.http.Cache-Status = "Varnish; fwd=miss; stored";
  }
}
