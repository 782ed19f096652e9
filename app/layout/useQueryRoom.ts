import { useShallow } from 'zustand/react/shallow';
import { usePlayground, type PlaygroundState } from '../store/playground.ts';
import { useProjector } from '../store/projector.ts';
import { roomForQuery, type QueryRoom } from './room.ts';

const PROJECTOR_SCALE = 16 / 13;

export function useQueryRoom(queryOf: (state: PlaygroundState) => string): QueryRoom {
  const scale = useProjector() ? PROJECTOR_SCALE : 1;
  const window = { width: innerWidth / scale, height: innerHeight / scale };
  return usePlayground(useShallow((state) => roomForQuery(queryOf(state), window)));
}
