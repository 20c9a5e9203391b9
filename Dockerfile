FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/src/target \
    cargo install --locked --path . --root /out

FROM debian:bookworm-slim
# curl is for the health check; tini reaps the processes that command checks leave behind.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates curl git tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --create-home overseer \
    && install -d -o overseer -g overseer /config /repos \
    # Writable by any user, since the container should run as the owner of the repositories.
    && install -d -m 1777 /data
COPY --from=build /out/bin/overseer /usr/local/bin/overseer
COPY deploy/config/ /config/
ENV OVERSEER_CONFIG=/config/sentinel.yml \
    OVERSEER_BIND=0.0.0.0:7337 \
    XDG_DATA_HOME=/data/share \
    XDG_CACHE_HOME=/data/cache
USER 1000:1000
WORKDIR /repos
EXPOSE 7337
HEALTHCHECK --interval=30s --timeout=3s CMD ["curl", "--fail", "--silent", "http://127.0.0.1:7337/health"]
ENTRYPOINT ["tini", "--", "overseer"]
CMD ["serve"]
