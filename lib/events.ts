// `veflow-webhooks/events`: what a subscriber needs, without the CDK.
export {
  type AnyEvent,
  type ChangeEvent,
  changeEventSchema,
  eventSchema,
  type ResourceEvent,
  resourceEventSchema,
  type SenderEvent,
  senderEventSchema,
  type UrEvent,
  urEventSchema,
} from '../domain/history/api.ts';
export { EVENT_TYPES, type EventType } from '../domain/positions/event-types.ts';
