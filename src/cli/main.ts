import { Command, CommanderError } from 'commander';
import { findNearName } from '../formats/suggestions.ts';
import { harnessBuild } from '../system/build.ts';
import { COMMANDS } from './definitions.ts';
import { FLAGS } from './flags.ts';
import { writeStdout } from './stdout.ts';

const program = new Command('testlab')
  .description('Black-box release qualification for Kafka client libraries.')
  .configureOutput({ writeOut: writeStdout, outputError: (text, write) => write(text + suggest(text)) })
  // Commander's own suggestions can be far off, such as --keep for --seed.
  .showSuggestionAfterError(false)
  // After a command, --version is that command's own flag.
  .enablePositionalOptions()
  .on('option:version', refuseCommandAfterVersion)
  .version(harnessBuild().version, '-V, --version', "print Testlab's own version")
  .addHelpText('after', '\nStart with `testlab run`. `testlab help <command>` has examples of each.')
  .exitOverride();

for (const { usage, alias, description, flags, examples, load } of COMMANDS) {
  const command = program.command(usage).description(description);
  if (alias) command.alias(alias);
  for (const name of flags) command.addOption(FLAGS[name]());
  command.addHelpText('after', ['', 'Examples:', ...examples.map((example) => `  testlab ${example}`)].join('\n'));
  command.action(async (...args) => {
    const { reportErrors } = await import('./output.ts');
    process.exitCode = await reportErrors(command.opts().json, async () => (await load())(...(args as never[])));
  });
}

// Progress that can't be shown is no reason to lose a run, and there is nowhere left to report it.
process.stderr.on('error', () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error.exitCode === 0 ? 0 : 2;
}

/** If Commander's error is about an unknown command or flag, returns a line that names a near one. */
function suggest(error: string): string {
  const [, kind, name = ''] = /^error: unknown (command|option) '([^'=]*)/.exec(error) ?? [];
  const { options } =
    program.commands.find((each) => [each.name(), each.alias()].includes(program.args[0] ?? '')) ?? program;
  const valid =
    kind === 'command' ? program.commands.map((each) => each.name()) : options.flatMap(({ long }) => long ?? []);
  const near = kind && findNearName(name, [...valid, kind === 'command' ? 'help' : '--help']);
  return near ? `(Did you mean ${near}?)\n` : '';
}

/** Printing Testlab's version in place of running a command would look like a pass. */
function refuseCommandAfterVersion(): void {
  if (process.argv.slice(2).every((word) => word.startsWith('-'))) return;
  program.error(
    "error: --version before a command prints Testlab's own version, and runs nothing. For the client's version, put it after the command: testlab run --version 1.2.3",
  );
}
