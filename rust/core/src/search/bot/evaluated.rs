//! Driving searches by a caller's evaluation, which sees the leaves of them all at once.

use std::fmt::Debug;
use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use super::beam::Search;
use super::best::Best;
use crate::cancel::Cancel;
use crate::error::{ErrorKind, Result, counted};
use crate::pool::share_until;
use crate::position::{PARENTS, Part, Positions, Reason, Stem};

/// The value of a line that reaches the rules' goal. One that loses is worth as much the other way,
/// and no other counts as more than a tenth of that.
const WIN: f64 = 1e30;

/// The most positions whose children one search puts into a call, and the most that all do together,
/// unless each has only one.
const MOST_EACH: usize = 1024;
const MOST_IN_ALL: usize = 4096;

/// A caller's own judgement of positions.
pub trait Evaluate: Debug + Sync {
    /// How good each line is that ends in one of `leaves`. Higher is better.
    fn evaluate(&self, leaves: &Arc<Positions>) -> Result<Vec<f64>>;
}

/// A search, with how far it has got through its beam.
struct Progress<'a> {
    search: &'a mut Search,
    best: Best,
    /// The positions of the beam whose children are in the present call.
    parents: Range<usize>,
}

/// Runs `searches` to their ends. Their leaves get the rules, threads and clearances of `model`. Fails
/// if `evaluation` does or gives unfit values, or if `cancel` fires.
pub(super) fn run_together(
    searches: &mut [Search],
    model: &Positions,
    evaluation: &dyn Evaluate,
    cancel: &mut Cancel<'_>,
) -> Result<()> {
    let all = searches.iter_mut();
    let mut live: Vec<_> = all
        .map(|search| Progress { best: Best::new(search.keep), search, parents: 0..0 })
        .collect();
    loop {
        live.retain(|one| !one.search.beam.is_empty());
        let Some(share) = MOST_IN_ALL.checked_div(live.len()) else { return Ok(()) };
        for Progress { search, parents, .. } in &mut live {
            *parents = parents.end..search.beam.len().min(parents.end + share.clamp(1, MOST_EACH));
        }
        let tasks = live.iter().flat_map(|one| {
            let Range { start, end } = one.parents;
            (start..end).step_by(PARENTS).map(move |first| (one, first..end.min(first + PARENTS)))
        });
        let leaves =
            model.made(tasks.collect::<Vec<_>>().into_iter(), cancel, |(one, parents)| {
                let mut children = Part::for_children(parents.len(), model.rules().width());
                let Search { beam, steps, .. } = &*one.search;
                steps.grow((beam, parents), one.search.given_moves(), &mut children, model.threads);
                Ok(children)
            })?;
        let leaves = Arc::new(leaves);
        let values = values_of(&leaves, evaluation)?;
        let mut numbers = 0..0;
        let shares = live.iter_mut().map(|one| {
            numbers = numbers.end..numbers.end + one.parents.len().div_ceil(PARENTS);
            (one, numbers.clone())
        });
        share_until(model.threads, shares, cancel, |(one, numbers)| {
            for number in numbers {
                let (children, values) = (&leaves.parts[number], &values[leaves.starts[number]..]);
                let endings: Vec<_> = children.stems.iter().map(ending).collect();
                let values = children.stem_of.iter().zip(values).map(|(&stem, value)| {
                    // The sum turns −0 into 0, which must not rank above it.
                    endings[stem as usize].unwrap_or(value.clamp(-WIN / 10.0, WIN / 10.0) + 0.0)
                });
                one.best.offer(children, values);
            }
            one.go_on();
        })?;
    }
}

impl Progress<'_> {
    /// Goes one move deeper, if the beam or the time for it is used up.
    fn go_on(&mut self) {
        let Self { search, best, parents } = self;
        best.parents = parents.end;
        if parents.end == search.beam.len() || search.deadline.is_some_and(|at| Instant::now() > at)
        {
            search.advance(std::mem::replace(best, Best::new(0)));
            (*best, *parents) = (Best::new(search.keep), 0..0);
        }
    }
}

/// The value of a line that ends the game.
fn ending(stem: &Stem) -> Option<f64> {
    stem.position.reason().map(|reason| if reason == Reason::Goal { WIN } else { -WIN })
}

fn values_of(leaves: &Arc<Positions>, evaluation: &dyn Evaluate) -> Result<Vec<f64>> {
    let values = if leaves.is_empty() { Vec::new() } else { evaluation.evaluate(leaves)? };
    let message = if values.len() != leaves.len() {
        let (given, wanted) = (counted(values.len(), "value"), counted(leaves.len(), "position"));
        format!("evaluate returned {given} for {wanted}")
    } else if values.iter().fold(false, |any, value| any | value.is_nan()) {
        let index = values.iter().take_while(|value| !value.is_nan()).count();
        format!("evaluate returned NaN for position {index} of {}", leaves.len())
    } else {
        return Ok(values);
    };
    Err(ErrorKind::Invalid.because(message))
}
