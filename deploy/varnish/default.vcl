# Your own addresses. Start Varnish with a second listener, named purge, that only the app can reach:
#   varnishd -a 127.0.0.1:6081 -a purge=127.0.0.1:6082 -f /etc/varnish/default.vcl \
#     -s malloc,1g -s Transient=malloc,256m -p nuke_limit=100000
# With its own nuke_limit, a full cache cannot make room for a large paste, and cuts the download short.
vcl 4.1;

import directors;

# Not /readyz: an instance that has lost its database still has pastes in its cache to serve.
probe alive {
  .url = "/healthz";
  .interval = 1s;
  .timeout = 3s;
  .window = 3;
  .threshold = 2;
  .initial = 2;
}

backend app1 { .host = "127.0.0.1:3001"; .probe = alive; }
backend app2 { .host = "127.0.0.1:3002"; .probe = alive; }

sub vcl_init {
  new apps = directors.round_robin();
  apps.add_backend(app1);
  apps.add_backend(app2);
}

include "./pastewell.vcl";
