import { ownsUrs, pathOf, type Resource } from '../../domain/positions/address.ts';

/** Nothing can be folded onto a resource's positions until they have caught up with the latest deploy. */
export class OutOfDate extends Error {
  readonly resource: Resource;

  constructor(resource: Resource) {
    super(`${pathOf(resource)} has yet to be folded again`);
    this.resource = resource;
  }
}

/** The same, because an earlier release stored them. */
export class OlderFormat extends OutOfDate {}

/** The format since which a resource's positions have been stored as they are today. */
export const formatOf = ({ collection }: Resource): number => (ownsUrs(collection) ? 4 : 3);
