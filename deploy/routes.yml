# Traefik expands this file as a Go template.
http:
  routers:
    overseer:
      rule: Host(`{{ env "OVERSEER_HOST" }}`)
      entryPoints: [websecure]
      service: overseer
      tls:
        certResolver: letsencrypt
  services:
    overseer:
      loadBalancer:
        servers:
          - url: http://overseer:7337
