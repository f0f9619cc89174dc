import { CloudFormationClient, DescribeStacksCommand } from '@aws-sdk/client-cloudformation';
import { SignatureV4 } from '@smithy/signature-v4';
import type { Transport } from '../../client/operator-client.ts';
import { OUTPUTS, outputAt } from '../../lib/names.ts';

/** Finds a stage from its stack's outputs, and signs with the usual AWS credentials. */
export async function deployedTarget(StackName: string, givenRegion: string | undefined) {
  const client = new CloudFormationClient({ region: givenRegion });
  const region = await client.config.region().catch(() => {
    throw new Error('No AWS region is set. Pass --region, or set AWS_REGION.');
  });
  const { Stacks } = await client.send(new DescribeStacksCommand({ StackName })).catch((error: Error) => {
    if (error.name === 'ValidationError')
      throw new Error(`There is no stack ${StackName} in ${region}. Check --stage and --region.`);
    throw 'syscall' in error
      ? new Error(`CloudFormation cannot be reached to find ${StackName}`, { cause: error })
      : error;
  });
  const outputs = Object.fromEntries(
    (Stacks?.[0]?.Outputs ?? []).map(({ OutputKey = '', OutputValue = '' }) => [OutputKey, OutputValue]),
  );
  const operatorUrl = outputAt(outputs, OUTPUTS.operatorUrl);
  if (!operatorUrl)
    throw new Error(
      `The stack ${StackName} has no ${OUTPUTS.operatorUrl} output, so it holds no deployed WebhookReceiver.`,
    );

  const { credentials, sha256 } = client.config;
  const signer = new SignatureV4({ service: 'execute-api', region, credentials, sha256 });
  const send: Transport = async ({ method, path, headers, body }) => {
    const url = new URL(operatorUrl + path);
    const signed = await signer.sign({
      method,
      protocol: url.protocol,
      hostname: url.hostname,
      path: url.pathname,
      query: Object.fromEntries(url.searchParams),
      headers: { ...headers, host: url.host },
      body,
    });
    return fetch(url, { method, headers: signed.headers, body, redirect: 'manual' });
  };

  return { name: StackName, outputs, awsConfig: { region, credentials }, send };
}
