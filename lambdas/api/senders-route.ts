import { pageOf, senderSchema } from '../../domain/api/schemas.ts';
import { actionsOf, named } from '../../domain/senders/registry.ts';
import { json } from '../http/answers.ts';
import { route } from './route.ts';

export const sendersRoute = route({
  method: 'GET',
  path: '/senders',
  summary: 'List the senders that this stack takes webhooks from',
  answers: { 200: pageOf(senderSchema) },
  async handle({ providers, enabledProviders }) {
    const items = enabledProviders.map((name) => ({ name, actions: actionsOf(named(providers, name)) }));
    return json(200, { items, nextCursor: null });
  },
});
