import { Subcommand } from '../command.ts';
import { chosenProfile, profileOption } from '../input/options.ts';
import { explainError, fail, print } from '../output/print.ts';
import { probeOf, type Trial, trialsFor } from '../smoke/trials.ts';

async function attempt({ name, skip, advice, run }: Trial): Promise<void> {
  if (skip) return print(`skipped  ${name}: ${skip}`);
  try {
    const skipped = await run();
    print(skipped ? `skipped  ${name}: ${skipped}` : `ok       ${name}`);
  } catch (error) {
    print(`FAILED   ${name}: ${explainError(error)}`);
    print(`         ${advice}`);
    fail();
  }
}

export const smoke = () =>
  new Subcommand('smoke')
    .description(
      'try a deploy with made-up webhooks, and take them back; on prod, with none that a subscriber hears of',
    )
    .addOption(profileOption())
    .waitsFor('each webhook', 30)
    .onStack(async (stack, { veflowProfile, wait }: { veflowProfile?: string; wait: number }) => {
      const probe = probeOf(stack, wait);
      for (const trial of trialsFor(stack, probe, chosenProfile(veflowProfile), wait)) await attempt(trial);
      if (stack.isLocal) return;
      print();
      print(`Within five minutes, the alarm on wrong tokens for ${probe.provider} should go off, and then clear.`);
      print('The one on failed webhooks may too. If no e-mail comes, alarms reach nobody.');
    });
