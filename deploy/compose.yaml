# From the checkout's top folder: docker compose -f deploy/compose.yaml up --detach --build

name: tunge

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    volumes:
      - data:/var/lib/tunge
    # Docker retries within a minute, whatever the exit status. The bot itself stays off
    # Discord's gateway once the day's connections are nearly spent.
    restart: unless-stopped
    stop_grace_period: 15s
    init: true
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local

volumes:
  data:
