import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { App, type Stack } from 'aws-cdk-lib';
import { Queue } from 'aws-cdk-lib/aws-sqs';
import { EVENT_TYPES } from '../domain/positions/event-types.ts';
import { senderEventType } from '../domain/senders/configured.ts';
import type { ForwardProps } from '../lib/endpoint.ts';
import { LOCAL_CONTEXT } from '../lib/names.ts';
import type { WebhookReceiverProps } from '../lib/props.ts';
import { WebhookStack } from '../lib/webhook-receiver.ts';
import { LOCAL_ENDPOINT } from './local-aws.ts';
import type { Template } from './template.ts';

export interface LocalProps extends WebhookReceiverProps {
  /** A URL on this machine to forward every event to. */
  readonly forwardTo?: string;
  /** That endpoint's other props. */
  readonly endpoint?: (stack: Stack) => Omit<ForwardProps, 'url'>;
  /** Props that have to be imported into the stack, such as an existing table. */
  readonly imported?: (stack: Stack) => WebhookReceiverProps;
}

/** The real stack, plus one queue that subscribes to every event. */
export function synthesise({ forwardTo, endpoint, imported, ...props }: LocalProps): Template {
  const outdir = mkdtempSync(join(tmpdir(), 'veflow-synth-'));
  try {
    const app = new App({
      outdir,
      stackTraces: false,
      treeMetadata: false,
      builtinCloudFormationValidation: false,
      context: {
        // With these two, each function's metadata gives the folder of its bundle.
        'aws:cdk:enable-asset-metadata': true,
        'aws:cdk:disable-asset-staging': true,
        [LOCAL_CONTEXT]: true,
      },
    });
    const stack = new WebhookStack(app, 'Local', {
      receiver: (scope) => ({ stage: 'local', ...props, ...imported?.(scope) }),
    });
    const senderTypes = Object.keys(props.senders ?? {}).map(senderEventType);
    const types = senderTypes.length > 0 ? [...EVENT_TYPES, ...senderTypes] : undefined;
    stack.receiver.subscribe(new Queue(stack, 'Subscriber', { fifo: true }), ...(types ?? []));
    if (forwardTo !== undefined)
      stack.receiver.forward(LOCAL_ENDPOINT, { url: forwardTo, types, ...endpoint?.(stack) });
    return app.synth({ skipValidation: true }).getStackArtifact(stack.artifactId).template;
  } finally {
    rmSync(outdir, { recursive: true, force: true });
  }
}
