import type { ReactNode } from 'react';
import { useIsHidden } from '../store/curtain.ts';
import { usePlayground } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { scenarioOf, type Lesson } from './lesson.ts';
import styles from './Lessons.module.css';
import { TruthRows } from './Prediction.tsx';
import { Prose } from './Prose.tsx';
import { loadScenario } from './stages.ts';

export function ChangeStage({ lesson }: { lesson: Lesson }): ReactNode {
  const { setup, query } = usePlayground((state) => state.scenario);
  const isHidden = useIsHidden();
  return (
    <>
      <h3>Change a cell or the query, and watch</h3>
      <div className={styles.place}>
        Start each one from the lesson’s query and data.
        <Button size="small" onClick={() => loadScenario(scenarioOf(lesson))}>
          Reset
        </Button>
      </div>
      <ol className={styles.experiments}>
        {lesson.experiments.map((experiment) => (
          <li key={experiment.ask}>
            <p>
              <Prose text={experiment.ask} />
            </p>
            <div className={styles.experiment}>
              <Button size="small" onClick={() => loadScenario(scenarioOf(lesson, experiment))}>
                Do it for me
              </Button>
              <details>
                <summary>What happens, and why</summary>
                <Prose text={experiment.outcome} />
              </details>
            </div>
          </li>
        ))}
      </ol>
      {query === lesson.query && !isHidden && <TruthRows lesson={lesson} setup={setup} />}
    </>
  );
}
