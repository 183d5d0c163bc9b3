package evals

import "math"

// Measures holds something for each of the three things that are compared.
type Measures[T any] struct {
	PassRate T `json:"pass_rate"`
	Seconds  T `json:"time_seconds"`
	Tokens   T `json:"tokens"`
}

// Spread describes some values. Both figures are nil when there are none.
type Spread struct {
	Mean   *float64 `json:"mean"`
	Stddev *float64 `json:"stddev"`
}

// Benchmark compares the arms.
type Benchmark struct {
	With, Baseline Measures[Spread]
	// Delta counts only the runs that have a result in both arms, so that an error in one does not tilt it.
	Delta Measures[*float64]
}

// Benchmark adds up the runs.
func (o *Outputs) Benchmark() (b Benchmark) {
	b.With.PassRate, b.Baseline.PassRate, b.Delta.PassRate = o.compare(Run.passRate)
	b.With.Seconds, b.Baseline.Seconds, b.Delta.Seconds = o.compare(Run.seconds)
	b.With.Tokens, b.Baseline.Tokens, b.Delta.Tokens = o.compare(Run.tokens)
	return b
}

// RunSummary is the `run_summary` of benchmark.json.
func (o *Outputs) RunSummary() map[Arm]any {
	b := o.Benchmark()
	return map[Arm]any{WithSkill: b.With, o.Baseline: b.Baseline, "delta": b.Delta}
}

func (r Run) passRate() (value float64, known bool) {
	if r.Grading == nil {
		return 0, false
	}
	return r.Grading.Summary.PassRate, true
}

func (r Run) seconds() (value float64, known bool) {
	if r.Timing == nil {
		return 0, false
	}
	return float64(r.Timing.Milliseconds) / 1000, true
}

// tokens takes none for a provider that reports no usage.
func (r Run) tokens() (value float64, known bool) {
	if r.Timing == nil {
		return 0, false
	}
	return float64(r.Timing.Tokens), r.Timing.Tokens > 0
}

func (o *Outputs) compare(measure func(Run) (float64, bool)) (with, baseline Spread, delta *float64) {
	var withValues, baselineValues, differences []float64
	for _, c := range o.Cases {
		for i := range c.With {
			a, hasA := measure(c.With[i])
			b, hasB := measure(c.Baseline[i])
			if hasA {
				withValues = append(withValues, a)
			}
			if hasB {
				baselineValues = append(baselineValues, b)
			}
			if hasA && hasB {
				differences = append(differences, a-b)
			}
		}
	}
	return spreadOf(withValues), spreadOf(baselineValues), spreadOf(differences).Mean
}

// spreadOf gives the standard deviation of a sample, and zero for a single value.
func spreadOf(values []float64) Spread {
	if len(values) == 0 {
		return Spread{}
	}
	var sum, squares float64
	for _, value := range values {
		sum += value
	}
	mean := sum / float64(len(values))
	for _, value := range values {
		squares += (value - mean) * (value - mean)
	}
	return Spread{rounded(mean), rounded(math.Sqrt(squares / float64(max(len(values)-1, 1))))}
}
