FROM python:3.13-slim AS build
WORKDIR /source
RUN python -m venv /opt/parlour
COPY requirements/run.txt ./
RUN /opt/parlour/bin/pip install --no-cache-dir --require-hashes --requirement run.txt
COPY pyproject.toml README.md LICENSE ./
COPY src src
RUN /opt/parlour/bin/pip install --no-cache-dir --no-build-isolation ".[postgres]"

FROM python:3.13-slim
COPY --from=build /opt/parlour /opt/parlour
RUN useradd --system --uid 10001 parlour && install --directory --owner parlour --mode 700 /data
USER parlour
ENV PATH=/opt/parlour/bin:$PATH PARLOUR_HOST=0.0.0.0 PARLOUR_DATA=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=5s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/readyz'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["parlour"]
CMD ["serve"]
