// Which part of the screen lies under the mouse.

import { type DOMElement, measureElement } from 'ink';
import { createContext, useContext, useLayoutEffect, useRef } from 'react';
import { Dimmed } from './Lines.tsx';

/** Positions are cells, from the zone's own top left. */
export interface Zone {
  onClick?(x: number, y: number): void;
  onWheel?(step: number): void;
}

export const Zones = createContext(new Map<DOMElement, Zone>());

/** Gives a ref for the box that the zone covers. Behind a dialog it is inert. */
export function useZone(zone: Zone) {
  const [zones, isDimmed] = [useContext(Zones), useContext(Dimmed)];
  const ref = useRef<DOMElement>(null);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element || isDimmed) return;
    zones.set(element, zone);
    return () => void zones.delete(element);
  });
  return ref;
}

export function zoneAt(zones: ReadonlyMap<DOMElement, Zone>, column: number, row: number) {
  for (const [element, zone] of zones) {
    const box = measureElement(element);
    const [x, y] = [column - box.x, row - box.y];
    if (x >= 0 && x < box.width && y >= 0 && y < box.height) return { ...zone, x, y };
  }
  return null;
}
