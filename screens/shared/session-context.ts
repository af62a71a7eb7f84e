import { createContext, useContext } from 'react';
import { useStore } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import type { Session } from '../../src/app/session.ts';
import type { State } from '../../src/app/state/state.ts';

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error('A screen was drawn outside the app.');
  return session;
}

/** A part of the state. The component is drawn again only when that part, or one of its members, has changed. */
export function useSelected<Part>(selector: (state: State) => Part): Part {
  return useStore(useSession().drawn, useShallow(selector));
}
