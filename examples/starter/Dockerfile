# An image that runs this folder's stories as a user who is not root, and needs no download.
#   pip wheel --no-deps -w . CHECKOUT_OR_GIT_URL
#   docker build -t fleet-acceptance .
FROM python:3.11-slim

ENV XDG_CACHE_HOME=/opt/cache
COPY requirements.txt fleet_acceptance-*.whl /opt/install/
RUN pip install --no-cache-dir -r /opt/install/requirements.txt /opt/install/*.whl \
    && fleet-acceptance prepare \
    && rm -rf /opt/cache/rattler /root/.npm \
    && install -d -o 65532 -g 65532 /reports

COPY --chown=65532:65532 . /stories
USER 65532:65532
ENV HOME=/tmp
ENTRYPOINT ["fleet-acceptance"]
CMD ["run", "--settings", "/stories/settings.yaml", "--reports", "/reports"]
