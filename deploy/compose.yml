# overseer behind Traefik, with a certificate from Let's Encrypt. Copy .env.example to .env first.
name: overseer

services:
  overseer:
    build: ..
    restart: unless-stopped
    user: ${OVERSEER_USER:-1000:1000}
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 20s
    environment:
      OVERSEER_TOKEN: ${OVERSEER_TOKEN:?set it in .env}
      OVERSEER_ALLOW_HOST: ${OVERSEER_HOST:?set it in .env}
    tmpfs: [/tmp]
    volumes:
      - ./config:/config:ro
      - ${OVERSEER_REPOS:?set it in .env}:/repos
      - data:/data

  # Routes come from a file, so that Traefik needs no access to the Docker socket.
  traefik:
    image: traefik:v3.7
    restart: unless-stopped
    security_opt: ["no-new-privileges:true"]
    command:
      - --providers.file.filename=/etc/traefik/routes.yml
      - --entrypoints.websecure.address=:443
      - --certificatesresolvers.letsencrypt.acme.tlschallenge=true
      - --certificatesresolvers.letsencrypt.acme.storage=/certificates/acme.json
    environment:
      OVERSEER_HOST: ${OVERSEER_HOST:?set it in .env}
    ports: ["443:443"]
    volumes:
      - ./routes.yml:/etc/traefik/routes.yml:ro
      - certificates:/certificates

volumes:
  certificates:
  data:
