import type { ReactNode } from 'react';
import type { BugEntry } from '../../engine/protocol.ts';
import { SearchField } from '../ui/SearchField.tsx';
import { filterBugs, type BugFilter } from './filter.ts';
import styles from './Gallery.module.css';
import { kindLabel } from './wording.ts';

interface FiltersProps {
  readonly gallery: readonly BugEntry[];
  readonly filter: BugFilter;
  readonly onChange: (filter: BugFilter) => void;
}

export function Filters(props: FiltersProps): ReactNode {
  const { filter, onChange } = props;
  return (
    <div className={styles.filters} role="search">
      <SearchField
        label="Search the bugs"
        placeholder="Search stories, SQL and report numbers"
        value={filter.search}
        onChange={(search) => onChange({ ...filter, search })}
      />
      <Facet {...props} field="engine" label="Engine" nameOf={(engine) => engine} />
      <Facet {...props} field="kind" label="Kind" nameOf={kindLabel} />
    </div>
  );
}

interface FacetProps extends FiltersProps {
  readonly field: 'engine' | 'kind';
  readonly label: string;
  readonly nameOf: (value: string) => string;
}

/** Each choice tells how many bugs it would leave. */
function Facet({ gallery, filter, onChange, field, label, nameOf }: FacetProps): ReactNode {
  const values = [...new Set(gallery.map((bug) => bug[field]))].sort((a, b) => a.localeCompare(b));
  return (
    <select
      aria-label={label}
      value={filter[field]}
      onChange={(event) => onChange({ ...filter, [field]: event.target.value })}
    >
      <option value="">Any {field}</option>
      {values.map((value) => (
        <option key={value} value={value}>
          {nameOf(value)} ({filterBugs(gallery, { ...filter, [field]: value }).length})
        </option>
      ))}
    </select>
  );
}
