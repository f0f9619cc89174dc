import { CreateTopicCommand, SNSClient } from '@aws-sdk/client-sns';

/** Makes the morning e-mail's topic, which the local runtime does not, and gives its name. */
export async function createMailingList(world) {
  const Name = world.functions.digest.plan.environment.DIGEST_TOPIC_ARN.split(':').at(-1);
  await new SNSClient(world.aws).send(new CreateTopicCommand({ Name }));
  return Name;
}
