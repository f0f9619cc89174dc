import type { PositionView, UrView } from '../../domain/api/schemas.ts';
import { type Position, present } from '../../domain/positions/position.ts';
import { NO_FIGURES, NO_PARTIES } from '../../domain/positions/view.ts';

// A stored view has its data as text, and serves every kind of position. These say what a route may count on.

export function presentPosition(position: Position): PositionView {
  const shown = present(position);
  return { ...shown, data: shown.data as PositionView['data'] };
}

export function presentUr(ur: Position): UrView {
  return { ...NO_FIGURES, ...NO_PARTIES, removed: false, dueDay: null, payments: [], ...presentPosition(ur) };
}
