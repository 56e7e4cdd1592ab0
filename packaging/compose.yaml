# Parlour as a private server behind https, with a nightly backup.
# Put PARLOUR_PUBLIC_URL, and any other settings, in a file .env beside this one.
name: parlour

x-service: &service
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

x-parlour: &parlour
  <<: *service
  build:
    context: ..
    dockerfile: packaging/Dockerfile
  init: true

services:
  parlour:
    <<: *parlour
    env_file: .env
    environment:
      # Only Caddy shares this network, and no port of Parlour's is published.
      PARLOUR_PROXY_ADDRESS: &network 172.29.84.0/24
    volumes:
      - tables:/var/lib/parlour
    # A stop may first rebuild the store, to finish an erasure.
    stop_grace_period: 90s

  backup:
    <<: *parlour
    # It sleeps until 03:30 UTC, which is 12,600 seconds into the day.
    command:
      - sh
      - -c
      - |
        while sleep $$((86400 - ($$(date +%s) - 12600) % 86400)); do
          parlour backup /var/backups/parlour --keep 14
        done
    volumes:
      - tables:/var/lib/parlour
      - backups:/var/backups/parlour
    network_mode: none
    healthcheck:
      disable: true
    depends_on: [parlour]

  caddy:
    <<: *service
    image: caddy:2
    cap_add: [NET_BIND_SERVICE]
    environment:
      PARLOUR_PUBLIC_URL: ${PARLOUR_PUBLIC_URL:?put it in packaging/.env}
      PARLOUR_UPSTREAM: parlour:${PARLOUR_PORT:-8000}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

networks:
  default:
    ipam:
      config:
        - subnet: *network

volumes:
  tables:
  backups:
  certificates:
