import { InvalidError } from '../formats/errors.ts';

/** Something that this machine lacks. `tools` are programs or headers, by name. */
export class MissingToolError extends InvalidError {
  readonly tools: string[];

  constructor(tools: string[], message: string) {
    super(message);
    this.tools = tools;
  }
}

/** How tools are installed on one kind of system. */
interface System {
  /** In a message it follows the word "on". */
  name: string;
  /** The command that installs the packages which follow it. */
  install: string;
  /** The package of each tool, where it has another name. */
  packages: Record<string, string>;
  /** The commands for tools that need more than a package. */
  commands: Record<string, string>;
}

const OWN_INSTALLERS = { cargo: 'rustup default stable && rustup update stable', node: 'nvm install --lts' };

const DEBIAN: System = {
  name: 'Debian or Ubuntu',
  install: 'sudo apt-get install',
  packages: {
    // The one version that every pinned Kafka runs on.
    java: 'openjdk-17-jdk-headless',
    mvn: 'maven',
    pip: 'python3-pip',
    docker: 'docker.io',
    'docker compose': 'docker-compose-v2',
    cc: 'gcc',
    'c++': 'g++',
    'node.h': 'libnode-dev',
    'zlib.h': 'zlib1g-dev',
    'zstd.h': 'libzstd-dev',
    'openssl/ssl.h': 'libssl-dev',
    go: 'golang-go',
  },
  commands: { ...OWN_INSTALLERS, 'docker engine': 'sudo systemctl start docker' },
};

const APPLE_TOOLS = 'xcode-select --install';
/** Apple's compiler doesn't search Homebrew's folders by itself. */
const USE_HOMEBREW = 'export CPPFLAGS="-I$(brew --prefix)/include" LDFLAGS="-L$(brew --prefix)/lib"';

const MACOS: System = {
  name: 'macOS with Homebrew',
  install: 'brew install',
  packages: {
    java: 'temurin@17',
    mvn: 'maven',
    pip: 'python',
    python3: 'python',
    npm: 'node',
    'node.h': 'node',
    docker: 'docker-desktop',
    'docker compose': 'docker-desktop',
    'zstd.h': 'zstd',
    'openssl/ssl.h': 'openssl@3',
  },
  commands: {
    ...OWN_INSTALLERS,
    'docker engine': 'open -a Docker',
    cc: APPLE_TOOLS,
    'c++': APPLE_TOOLS,
    make: APPLE_TOOLS,
    'zlib.h': APPLE_TOOLS,
    'zstd.h': USE_HOMEBREW,
    'openssl/ssl.h': USE_HOMEBREW,
  },
};

/** The system that hints are written for. Every Linux gets Debian's. */
export function hintedSystem(platform = process.platform): System {
  return platform === 'darwin' ? MACOS : DEBIAN;
}

/** The command that installs these tools. */
export function fixFor(tools: string[], { install, packages, commands } = hintedSystem()): string {
  const names = new Set(tools.flatMap((tool) => packages[tool] ?? (tool in commands ? [] : tool)));
  const others = new Set(tools.flatMap((tool) => commands[tool] ?? []));
  return [...(names.size > 0 ? [[install, ...names].join(' ')] : []), ...others].join(' && ');
}
