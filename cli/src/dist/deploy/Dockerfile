# In the unpacked archive: docker build -f deploy/Dockerfile -t workboard .
FROM eclipse-temurin:25-jre
RUN apt-get update \
    && apt-get install -y --no-install-recommends curl git git-lfs \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home workboard \
    && install -d -o workboard -m 700 /data
COPY . /opt/workboard
USER workboard
ENV PATH=/opt/workboard/bin:$PATH \
    WORKBOARD_DATA=/data \
    WORKBOARD_BIND=0.0.0.0 \
    WORKBOARD_SANDBOX_PORT=18791
# The first call makes the class archive.
RUN workboard --version
VOLUME /data
EXPOSE 18790 18791
# Under TLS the certificate names the public host and not this address, so it is not checked.
HEALTHCHECK --start-period=30s CMD probe="127.0.0.1:${WORKBOARD_PORT:-18790}/readyz"; \
    curl -fs "http://$probe" || curl -fsSk "https://$probe" || exit 1
ENTRYPOINT ["workboard"]
CMD ["serve"]
