import { execa } from 'execa';

/** End-to-end tests run the built command, as users do. */
export default async function build() {
  await execa('npm', ['run', '--silent', 'build'], { stdio: 'inherit' });
}
