# One image for every role. docs/operators/deploying.md says how to run it.
FROM python:3.13-slim AS build
RUN python -m venv /opt/kingpost
COPY requirements/base.txt /source/requirements/
RUN /opt/kingpost/bin/pip install --no-cache-dir --requirement /source/requirements/base.txt
COPY . /source
RUN /opt/kingpost/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.13-slim
RUN useradd --system --uid 10001 kingpost && install -d -o kingpost -m 700 /data
COPY --from=build /opt/kingpost /opt/kingpost
ENV PATH=/opt/kingpost/bin:$PATH KINGPOST_DATA_DIR=/data PYTHONUNBUFFERED=1
USER kingpost
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["kingpost"]
CMD ["serve", "--host", "0.0.0.0"]
