# Every Throng program in one image. From the top of the tree:
#   docker build -f deploy/Dockerfile -t throng:local .
ARG BASE_IMAGE=debian:12-slim
ARG MICROMAMBA_IMAGE=mambaorg/micromamba:2

FROM ${MICROMAMBA_IMAGE} AS micromamba

FROM ${BASE_IMAGE} AS build
WORKDIR /src
COPY scripts/packages.sh scripts/
RUN bash -c 'source scripts/packages.sh && install_packages ca-certificates "${build_packages[@]}" "${deb_packages[@]}"'
COPY --from=micromamba /bin/micromamba /usr/local/bin/
COPY deploy/install-toolchain deploy/
RUN deploy/install-toolchain
COPY . .
RUN scripts/package \
    && dpkg-deb --field build/throng_*.deb Depends >/runtime-packages \
    && cmake --install build --component runtime --strip --prefix /runtime

FROM ${BASE_IMAGE}
COPY --from=build /runtime-packages /
RUN apt-get -qq update \
    && DEBIAN_FRONTEND=noninteractive apt-get -qq satisfy --no-install-recommends \
       ca-certificates "$(cat /runtime-packages)" \
    && rm -rf /runtime-packages /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /tmp --shell /usr/sbin/nologin throng \
    && install -d -o throng -g throng /srv/throng/data \
    && install -d /srv/throng/tls
COPY --from=build /runtime/ /usr/
# A studio's own game server needs the same C++ runtime.
RUN echo /usr/lib/throng >/etc/ld.so.conf.d/00-throng.conf && ldconfig && throng --help >/dev/null
COPY config /srv/throng/config
WORKDIR /srv/throng
USER 10001:10001
CMD ["throng", "--help"]
