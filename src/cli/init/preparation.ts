import { existsSync } from 'node:fs';
import type { Client } from './manifest.ts';

/** What a runner must do before Testlab can test a checkout. Each is an input of the reusable workflow. */
export interface Preparation {
  submodules?: 'recursive';
  'node-version'?: string;
  /** A shell command for every job that packs or runs the client. */
  setup?: string;
  /** A shell command for the job that packs it. */
  build?: string;
}

/**
 * confluent-kafka-python compiles against a librdkafka as new as itself, which no Ubuntu has. Its repository names the
 * version, and has a script that downloads the build from which its own wheels are made.
 */
const INSTALL_LIBRDKAFKA = String.raw`# The client is compiled against this librdkafka, and loads it when it runs.
version=$(sed -n '/name: LIBRDKAFKA_VERSION/{n;s/.*value: *v\?//p;q}' .semaphore/semaphore.yml)
tools/wheels/install-librdkafka.sh "$version" "$RUNNER_TEMP/librdkafka"
{
  echo "C_INCLUDE_PATH=$RUNNER_TEMP/librdkafka/build/native/include"
  echo "LIBRARY_PATH=$RUNNER_TEMP/librdkafka/runtimes/linux-x64/native"
  echo "LD_LIBRARY_PATH=$RUNNER_TEMP/librdkafka/runtimes/linux-x64/native"
} >> "$GITHUB_ENV"
`;

export function findPreparation({ project, bundled }: Client): Preparation {
  return {
    submodules: existsSync('.gitmodules') ? 'recursive' : undefined,
    'node-version': project?.node,
    setup: bundled?.id === 'confluent-python' ? INSTALL_LIBRDKAFKA : undefined,
    build: project?.build,
  };
}
