import { CloudFormation } from '@aws-sdk/client-cloudformation';
import { SignatureV4 } from '@smithy/signature-v4';
import type { Transport } from '../../client/operator-client.ts';
import { OUTPUTS, outputAt } from '../../lib/names.ts';

/** Finds a stage from its stack's outputs, and signs with the usual AWS credentials. */
export async function deployedTarget(StackName: string, givenRegion: string | undefined) {
  const client = new CloudFormation({ region: givenRegion });
  const region = await client.config.region().catch(() => {
    throw new Error('No AWS region is set. Pass --region, or set AWS_REGION.');
  });
  const { Stacks } = await client.describeStacks({ StackName }).catch((error: Error) => {
    if (error.name === 'ValidationError')
      throw new Error(`There is no stack ${StackName} in ${region}. Check --stage and --region.`);
    if ('syscall' in error) throw new Error(`CloudFormation cannot be reached to find ${StackName}`, { cause: error });
    throw error;
  });
  const outputs = Object.fromEntries(
    (Stacks?.[0]?.Outputs ?? []).map(({ OutputKey = '', OutputValue = '' }) => [OutputKey, OutputValue]),
  );
  const operatorUrl = outputAt(outputs, OUTPUTS.operatorUrl);
  if (!operatorUrl)
    throw new Error(`The stack ${StackName} has no ${OUTPUTS.operatorUrl} output, so it holds no WebhookReceiver.`);

  const { credentials, sha256 } = client.config;
  const signer = new SignatureV4({ service: 'execute-api', region, credentials, sha256 });
  const send: Transport = async ({ method, path, headers, body }) => {
    const url = new URL(operatorUrl + path);
    const { protocol, hostname, host, pathname } = url;
    const request = { method, protocol, hostname, path: pathname, query: Object.fromEntries(url.searchParams), body };
    const signed = await signer.sign({ ...request, headers: { ...headers, host } });
    return fetch(url, { method, headers: signed.headers, body, redirect: 'manual' });
  };

  return { name: StackName, outputs, awsConfig: { region, credentials }, send };
}
