import { isInLesson, usePlayground } from '../store/playground.ts';

/** What a link gives away. */
export interface LinkContents {
  /** In a few words, to be read before it is copied. */
  readonly caption: string;
  readonly sentence: string;
}

const OWN_DATA = 'The link holds your data';
const NO_DATA = 'The link holds no data';

export const CONTENTS = {
  optimize: { caption: OWN_DATA, sentence: 'It holds the query and all of the data.' },
  compare: { caption: OWN_DATA, sentence: 'It holds both queries and all of the data.' },
  rules: {
    caption: 'The link holds your rule',
    sentence: 'It holds all of the text in the editor.',
  },
  plan: { caption: 'The link holds your plan', sentence: 'It holds all of the pasted text.' },
  bugs: { caption: NO_DATA, sentence: 'It names the open bug, and holds nothing of yours.' },
  lessons: { caption: NO_DATA, sentence: 'It opens the lessons, and holds nothing of yours.' },
  lesson: { caption: OWN_DATA, sentence: 'It holds the query and the data as they are now.' },
  homework: {
    caption: 'The link holds no answers',
    sentence: 'It holds the tasks and their tables, and no answer of anyone’s.',
  },
  practice: {
    caption: OWN_DATA,
    sentence: 'It holds your query, and every exercise with its data and its answer.',
  },
};

export function useLinkContents(): LinkContents {
  return usePlayground(({ view }) => {
    const { tab = 'optimize', practice, homework } = view;
    if (tab !== 'lessons' || !isInLesson(view)) return CONTENTS[tab];
    if (homework) return CONTENTS.homework;
    return practice ? CONTENTS.practice : CONTENTS.lesson;
  });
}
