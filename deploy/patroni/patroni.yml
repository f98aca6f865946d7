# One Postgres node under Patroni. Give each node its own name, addresses and passwords, here or in
# Patroni's environment variables.
scope: pastewell
name: node1

etcd3:
  hosts: 127.0.0.1:2379

restapi:
  listen: 127.0.0.1:8008
  connect_address: 127.0.0.1:8008

bootstrap:
  dcs:
    # The least that Patroni allows. A dead primary is replaced after this many seconds.
    ttl: 20
    loop_wait: 2
    retry_timeout: 8
    # A commit waits for a standby, and only that standby can be promoted.
    synchronous_mode: true
    postgresql:
      use_pg_rewind: true
  initdb:
    - encoding: UTF8
    - locale: C.UTF-8
    - data-checksums

postgresql:
  listen: 127.0.0.1:5432
  connect_address: 127.0.0.1:5432
  data_dir: /var/lib/postgresql/pastewell
  parameters:
    unix_socket_directories: ''
  pg_hba:
    - host all all samenet scram-sha-256
    - host replication replicator samenet scram-sha-256
  authentication:
    superuser: { username: postgres }
    replication: { username: replicator }
