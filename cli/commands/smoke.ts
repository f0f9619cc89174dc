import { Command } from 'commander';
import { chosenProfile, connectFor, profileOption, waitOption } from '../input/options.ts';
import { explainError, fail, print } from '../output/print.ts';
import { probeOf } from '../smoke/probe.ts';
import { type Trial, trialsFor } from '../smoke/trials.ts';

async function attempt({ name, skip, advice, run }: Trial): Promise<void> {
  if (skip) return print(`skipped  ${name}: ${skip}`);
  try {
    await run();
    print(`ok       ${name}`);
  } catch (error) {
    print(`FAILED   ${name}: ${explainError(error)}`);
    print(`         ${advice}`);
    fail();
  }
}

export const smoke = () =>
  new Command('smoke')
    .description(
      'try a deploy with made-up webhooks, and take them back; on prod, with none that a subscriber hears of',
    )
    .addOption(profileOption())
    .addOption(waitOption('each webhook', 30))
    .action(async ({ veflowProfile, wait }: { veflowProfile?: string; wait: number }, command: Command) => {
      const stack = await connectFor(command);
      const probe = probeOf(stack, wait);
      for (const trial of trialsFor(stack, probe, chosenProfile(veflowProfile))) await attempt(trial);
      if (stack.isLocal) return;
      print();
      print(`Within five minutes, the alarm on wrong tokens for ${probe.provider} should go off, and then clear.`);
      print('The one on failed webhooks may too. If no e-mail comes, alarms reach nobody.');
    });
